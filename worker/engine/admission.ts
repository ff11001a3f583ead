/** Rows are kept under way for this many times as long as their calls take, so that no slot is ever idle. */
const SLACK = 4;
const LEAST = 8;

/**
 * Says how many rows of a stage may be between their first call and their last. With all under way, each would
 * queue behind every other's first call before making its second, and none would finish until nearly all did (R5).
 */
export class Admission {
  readonly #waiting: (() => void)[] = [];
  #size: number;
  #busy = 0;

  /** `concurrency` is a first guess at how many calls the endpoints take at once. */
  constructor(concurrency: number) {
    this.#size = Math.max(LEAST, SLACK * concurrency);
  }

  /** `row` gives the milliseconds that its calls took. One that hardly queued makes room for more rows. */
  async admit(row: () => Promise<number>): Promise<void> {
    if (this.#busy < this.#size) this.#busy++;
    else await new Promise<void>((admit) => this.#waiting.push(admit));
    const start = Date.now();
    const served = await row();
    const stretch = served > 0 ? (Date.now() - start) / served : 1;
    if (stretch < SLACK / 2) this.#size += this.#waiting.length > 0 ? 2 : 0;
    else if (stretch > 2 * SLACK) this.#size = Math.max(LEAST, this.#size - 0.5);
    this.#busy--;
    // The last rows all go together, since a few alone would leave most slots idle for several calls.
    const room = this.#waiting.length <= this.#size ? Infinity : this.#size - this.#busy;
    for (const admit of this.#waiting.splice(0, room)) {
      this.#busy++;
      admit();
    }
  }
}
