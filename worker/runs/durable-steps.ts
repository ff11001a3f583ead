import type { WorkflowStep, WorkflowStepConfig } from "cloudflare:workers";
import { NodeFailure } from "../engine/job.ts";
import { Halted } from "../engine/stage.ts";
import { Fatal } from "../pipeline/logic.ts";
import { Refusal } from "../pipeline/refusal.ts";
import { logError } from "../storage/log.ts";

/** Well inside Cloudflare's limits for one instance: 10,000 steps, and the subrequests set in wrangler.toml. */
export const INSTANCE_LIMITS = { steps: 8000, subrequests: 400_000 };

/** A slow endpoint can hold a shard for hours, so the wait for it is handed from step to step. */
const HAND_OVER_MS = 20 * 60_000;

const CONFIG: WorkflowStepConfig = {
  timeout: "30 minutes",
  retries: { limit: 5, delay: "1 second", backoff: "exponential" },
};

type Outcome<T> =
  | { value: T }
  | { failure: string; node?: string }
  | { halt: { code: string; message: string } }
  | { unfinished: true };

/** Thrown in place of a step that the instance has no room for. */
export class InstanceFull extends Halted {
  constructor() {
    super({ code: "stopped", message: "The run goes on in a new instance." });
  }
}

async function outcomeOf<T>(work: () => Promise<T>): Promise<Outcome<T>> {
  try {
    return { value: await work() };
  } catch (error) {
    if (error instanceof Halted) return { halt: { code: error.code, message: error.message } };
    if (error instanceof NodeFailure) return { failure: error.message, node: error.node };
    if (error instanceof Fatal || error instanceof Refusal) return { failure: error.message };
    logError("step_failed", error);
    throw error;
  }
}

/** Runs work as Workflow steps, which are tried again on any error that is not the user's to mend. */
export class DurableSteps {
  subrequests = 0;
  readonly #step: Pick<WorkflowStep, "do">;
  readonly #limits: typeof INSTANCE_LIMITS;
  #steps = 0;

  constructor(step: Pick<WorkflowStep, "do">, limits = INSTANCE_LIMITS) {
    this.#step = step;
    this.#limits = limits;
  }

  assertRoom(): void {
    if (this.#steps >= this.#limits.steps || this.subrequests >= this.#limits.subrequests) throw new InstanceFull();
  }

  async do<T>(name: string, work: () => Promise<T>): Promise<T> {
    let underWay: Promise<Outcome<T>> | undefined;
    const wait = async (): Promise<string> => {
      const late = Promise.withResolvers<Outcome<T>>();
      const timer = setTimeout(() => late.resolve({ unfinished: true }), HAND_OVER_MS);
      try {
        return JSON.stringify(await Promise.race([(underWay ??= outcomeOf(work)), late.promise]));
      } catch (error) {
        underWay = undefined;
        throw error;
      } finally {
        clearTimeout(timer);
      }
    };
    for (let part = 1; ; part++) {
      this.#steps++;
      const outcome = JSON.parse(
        await this.#step.do(part > 1 ? `${name}, part ${part}` : name, CONFIG, wait),
      ) as Outcome<T>;
      if ("halt" in outcome) throw new Halted(outcome.halt);
      if ("failure" in outcome)
        throw outcome.node ? new NodeFailure(outcome.node, outcome.failure) : new Fatal(outcome.failure);
      if (!("unfinished" in outcome)) return outcome.value;
      if (this.#steps > 1.2 * this.#limits.steps) throw new InstanceFull();
    }
  }
}
