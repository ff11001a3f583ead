import { Halt } from "../contract.ts";
import type { Purse } from "./purse.ts";
import { Throttle } from "./throttle.ts";

/** What a call takes up while it is under way. */
export interface Load {
  /** Dollars. */
  worst: number;
  bytes: number;
}

interface Waiter extends Load {
  admit(ticket: number): void;
  refuse(halt: Halt): void;
}

interface Line {
  waiters: Waiter[];
  flying: number;
  /** Since when its first call has had a slot but no money. */
  shortSince?: number;
}

/** How long a call waits for money that others hold, while its own account has nothing under way. */
const SHORT_PATIENCE_MS = 60_000;

/** A lane holds each request about three times over, and all lanes may share one isolate's 128 MB. */
const MOST_BYTES = 12 * 2 ** 20;

/** Hands out one endpoint's slots: to the account that has fewest, and only with the call's worst case reserved. */
export class Queue {
  readonly throttle = new Throttle();
  readonly #lines = new Map<string, Line>();
  readonly #purse: Purse;
  readonly #onHalt: (account: string, halt: Halt) => void;
  #bytes = 0;
  #reopening?: ReturnType<typeof setTimeout>;

  constructor(purse: Purse, onHalt: (account: string, halt: Halt) => void) {
    this.#purse = purse;
    this.#onHalt = onHalt;
  }

  /** Resolves to the throttle's ticket. A call that is being tried again goes first. */
  enter(account: string, load: Load, again: boolean): Promise<number> {
    return new Promise((admit, refuse) => {
      const line = this.#lines.get(account) ?? { waiters: [], flying: 0 };
      this.#lines.set(account, line);
      line.waiters[again ? "unshift" : "push"]({ ...load, admit, refuse });
      this.advance();
    });
  }

  leave(account: string, { worst, bytes }: Load, spent: number): void {
    this.#bytes -= bytes;
    const line = this.#lines.get(account);
    if (line) line.flying--;
    this.#purse.settle(account, worst, spent);
    this.advance();
  }

  refuseAll(account: string, halt: Halt): void {
    for (const { refuse } of this.#lines.get(account)?.waiters.splice(0) ?? []) refuse(halt);
  }

  advance(): void {
    const closedFor = this.throttle.closedUntil - Date.now();
    if (closedFor > 0) {
      if (this.#reopening) clearTimeout(this.#reopening);
      this.#reopening = setTimeout(() => this.advance(), closedFor);
      return;
    }
    const passedOver = new Set<Line>();
    while (this.throttle.flying < this.throttle.limit) {
      let next: [string, Line] | undefined;
      for (const [account, line] of this.#lines) {
        if (line.waiters.length === 0 && line.flying === 0) this.#lines.delete(account);
        if (line.waiters.length === 0 || passedOver.has(line)) continue;
        if (!next || line.flying < next[1].flying) next = [account, line];
      }
      if (!next) return;
      if (!this.#admitFirst(...next)) passedOver.add(next[1]);
    }
  }

  #admitFirst(account: string, line: Line): boolean {
    const { worst, bytes } = line.waiters[0]!;
    if (this.#bytes > 0 && this.#bytes + bytes > MOST_BYTES) return false;
    const taken = this.#purse.take(account, worst, Math.min(line.waiters.length, this.throttle.limit - line.flying));
    if (taken !== true) {
      line.shortSince = line.flying > 0 ? undefined : (line.shortSince ?? Date.now());
      const starved = Date.now() - (line.shortSince ?? Date.now()) > SHORT_PATIENCE_MS;
      const halt = taken || (starved && new Halt("waiting", "What is left to spend is reserved by calls under way."));
      if (halt) this.#onHalt(account, halt);
      return false;
    }
    line.shortSince = undefined;
    line.flying++;
    this.#bytes += bytes;
    // To the back, so that accounts with as many slots take turns.
    this.#lines.delete(account);
    this.#lines.set(account, line);
    line.waiters.shift()!.admit(this.throttle.start());
    return true;
  }
}
