/** Typing in one place with pauses shorter than this is undone as one step. */
const JOIN_WITHIN_MS = 3000;
const MAX_VERSIONS = 200;

/** This tab's own commits, to take back and bring back. The server does both as new commits (P6). */
export class UndoStack {
  #done = $state.raw<number[][]>([]);
  #undone = $state.raw<number[][]>([]);
  #last = { topic: "", at: 0 };
  #queue: Promise<unknown> = Promise.resolve();
  readonly #revert: (versions: number[]) => Promise<number>;
  readonly #settled: () => Promise<unknown>;

  /** `revert` gives the version that it made. `settled` resolves once every edit so far has been recorded. */
  constructor(revert: (versions: number[]) => Promise<number>, settled: () => Promise<unknown>) {
    this.#revert = revert;
    this.#settled = settled;
  }

  get canUndo(): boolean {
    return this.#done.length > 0;
  }

  get canRedo(): boolean {
    return this.#undone.length > 0;
  }

  /** Commits of one `topic` in quick succession make one step. */
  record(version: number, topic = ""): void {
    const step = this.#done.at(-1) ?? [];
    const recent = topic !== "" && topic === this.#last.topic && Date.now() - this.#last.at < JOIN_WITHIN_MS;
    const joins = recent && step.length < MAX_VERSIONS;
    this.#done = joins ? this.#done.with(-1, [...step, version]) : [...this.#done, [version]];
    this.#undone = [];
    this.#last = { topic, at: Date.now() };
  }

  readonly undo = (): Promise<void> => this.#step(true);
  readonly redo = (): Promise<void> => this.#step(false);

  #step(back: boolean): Promise<void> {
    const done = this.#queue.then(this.#settled).then(async () => {
      const step = (back ? this.#done : this.#undone).at(-1);
      if (!step) return;
      const drop = () => {
        this.#done = this.#done.filter((each) => each !== step);
        this.#undone = this.#undone.filter((each) => each !== step);
      };
      const version = await this.#revert(step).catch((error: { status?: number }) => {
        // A step that others have built on can never be taken back, and must not block the ones before it.
        if (error.status === 409 || error.status === 422) drop();
        throw error;
      });
      drop();
      if (back) this.#undone = [...this.#undone, [version]];
      else this.#done = [...this.#done, [version]];
      this.#last.topic = "";
    });
    this.#queue = done.catch(() => undefined);
    return done;
  }
}
