import { backoff } from "../waiting.ts";

const START = 8;

/** As far as the limit grows where the endpoint states none. */
const MOST_UNTOLD = 256;

/** So many bursts with no success between them mean that refusals persist. */
const PERSISTING_BURSTS = 3;

const LONGEST_CLOSED_MS = 60_000;

/** How many calls one endpoint takes at once (R8). */
export class Throttle {
  flying = 0;
  /** No call starts before this time. */
  closedUntil = 0;
  #told: number | null = null;
  #limit = START;
  /** How many calls the endpoint held when it last refused one. */
  #ceiling = Number.POSITIVE_INFINITY;
  #burst = 0;
  #burstsInARow = 0;

  get limit(): number {
    return Math.floor(Math.min(this.#limit, this.#told ?? MOST_UNTOLD));
  }

  /** An endpoint that states its limit starts there. */
  tell(most: number | null): void {
    if (most === this.#told) return;
    this.#told = most;
    this.restart();
  }

  restart(): void {
    this.#limit = this.#told ?? START;
    this.#ceiling = Number.POSITIVE_INFINITY;
    this.#burstsInARow = 0;
    this.closedUntil = 0;
  }

  /** Gives a ticket for `end`. */
  start(): number {
    this.flying++;
    return this.#burst;
  }

  end(ticket: number, result: "succeeded" | "refused" | "failed", retryAfter?: number): void {
    const full = this.flying >= this.limit;
    this.flying--;
    if (result === "refused") return this.#refused(ticket, retryAfter);
    if (result === "failed") return;
    this.#burstsInARow = 0;
    if (full) this.#limit = Math.min(this.#limit + this.#growth(), this.#told ?? MOST_UNTOLD);
  }

  /** Triples each round until the first refusal, then returns quickly to the ceiling and passes it warily. */
  #growth(): number {
    if (this.#ceiling === Number.POSITIVE_INFINITY) return 2;
    const over = this.#limit - this.#ceiling;
    return over < 0 ? Math.min(1, -over) : (0.5 + over) / this.#limit;
  }

  /** Calls that set out before the last cut belong to the same burst. */
  #refused(ticket: number, retryAfter?: number): void {
    const held = Math.max(1, this.flying);
    if (ticket !== this.#burst) {
      this.#ceiling = Math.min(this.#ceiling, held);
      return;
    }
    this.#burst++;
    this.#ceiling = held;
    this.#limit = Math.max(1, this.limit * 0.75);
    const persisted = ++this.#burstsInARow - PERSISTING_BURSTS;
    if (persisted >= 0)
      this.closedUntil = Date.now() + Math.min(retryAfter || backoff(persisted + 2), LONGEST_CLOSED_MS);
  }
}
