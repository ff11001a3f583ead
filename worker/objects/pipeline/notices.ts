import type { Run } from "../../actions/runs/shapes.ts";
import { isLive } from "../../runs/record.ts";
import type { NoticeSettings } from "../../actions/triggers/shapes.ts";
import type { PipelineHost } from "../pipeline.ts";
import type { Message } from "./deliveries.ts";
import { Hooks } from "./hooks.ts";

/** Tells those who wait for a run that it has stopped: URLs by a signed message, and requests that are still open. */
export class Notices extends Hooks<NoticeSettings> {
  readonly #waiting = new Map<() => void, string>();

  constructor(host: PipelineHost) {
    super(host, "notice");
  }

  /** Called once each time that a run ends or pauses. */
  runStopped(id: string): void {
    for (const [wake, run] of this.#waiting) if (run === id) wake();
    const { status, reason, version, pipelineName, author, rows, nodes, usage, outputs } = this.host.parts.runs.get(id);
    const counts = Object.entries(nodes).map(([node, { in: taken, out, dropped, failed }]) => [
      node,
      { in: taken, out, dropped, failed },
    ]);
    const facts = {
      pipelineName,
      version,
      run: id,
      status,
      reason,
      author,
      rows,
      nodes: Object.fromEntries(counts),
      usage,
      outputs,
    };
    this.tell(status, { type: `run.${status}`, run: id, facts });
  }

  /** Queues a message for each notice that is on for the status. */
  tell(status: Run["status"], message: Message): void {
    for (const { id, on, enabled, suspended } of this.list()) {
      if (enabled && !suspended && on.some((each) => each === status)) this.host.parts.deliveries.enqueue(id, message);
    }
  }

  /** The run once it has stopped, or as it is when the time is up. */
  async waitFor(id: string, seconds: number): Promise<Run> {
    const { runs } = this.host.parts;
    if (isLive(runs.get(id))) {
      const { promise, resolve: wake } = Promise.withResolvers<void>();
      const timer = setTimeout(wake, seconds * 1000);
      this.#waiting.set(wake, id);
      await promise;
      clearTimeout(timer);
      this.#waiting.delete(wake);
    }
    return runs.get(id);
  }
}
