import { api } from "#lib/api/client.ts";
import { isGoing, type Run } from "#lib/runs/run.ts";

/** The run whose counts are on the canvas: the latest, unless another was chosen. */
export class Runs {
  shown = $state.raw<Run>();
  /** When the latest run that is known here was started. */
  newest = $state(0);
  /** True where a selected node should show the run's rows, not a preview. Unset, it depends on the node. */
  browsing = $state<boolean>();
  #heard = 0;
  readonly #at: { workspace: string; pipeline: string };

  constructor(at: { workspace: string; pipeline: string }) {
    this.#at = at;
  }

  get going(): boolean {
    return this.shown !== undefined && isGoing(this.shown);
  }

  /** Catches up on what happened while there was no connection. */
  async refresh(): Promise<void> {
    const [latest] = (await api("GET W/pipelines/:pipeline/runs", { ...this.#at, limit: 1 })).items;
    const id = latest && latest.createdAt > this.newest ? latest.id : this.shown?.id;
    if (id) await this.show(id);
  }

  async show(id: string): Promise<void> {
    const heard = this.#heard;
    const run = await api("GET W/runs/:run", { workspace: this.#at.workspace, run: id });
    // News that overtook the reply is fresher than it.
    if (this.#heard === heard || this.shown?.id !== id) this.shown = run;
    this.newest = Math.max(this.newest, run.createdAt);
  }

  hear(run: Run): void {
    if (run.id !== this.shown?.id && run.createdAt <= this.newest) return;
    this.#heard++;
    this.newest = Math.max(this.newest, run.createdAt);
    this.shown = run;
  }
}
