import { Halt } from "../contract.ts";
import { dollars } from "../cost.ts";
import type { Grant, Hold } from "./protocol.ts";

const SYNC_EVERY_MS = 250;

interface Balance {
  /** The worst cases of the calls under way, and how many they are. */
  inUse: number;
  calls: number;
  /** Held at the workspace and not in use. */
  free: number;
  /** Whether the workspace last said that the account may spend. */
  open?: boolean;
  /** The worst case of its latest call. Twice this is kept free, so that the next need not wait for a sync. */
  latest: number;
  /** The workspace's answer to the last sync, if a call was waiting for it. */
  answer?: Grant;
  /** What the calls that are waiting for money could use. */
  wanted?: number;
}

export function haltAt({ limit, room }: Pick<Grant, "limit" | "room">, worst: number): Halt {
  const next = `${dollars(Math.max(room, 0))} is left, and the next call could cost up to ${dollars(worst)}`;
  return new Halt(
    limit.code,
    limit.code === "budget"
      ? `The budget of ${dollars(limit.amount)} is reached: ${next}. Raise the budget to go on.`
      : `The workspace's monthly cap of ${dollars(limit.amount)} is reached: ${next}. An owner can raise it.`,
  );
}

export const stopped = (): Halt => new Halt("stopped", "The run was stopped.");

/**
 * One gate's share of each account's budget (R9). The workspace holds an amount for the gate, from which calls
 * reserve their worst case without a round trip. Each sync reports what was spent and renews the holds.
 */
export class Purse {
  readonly #balances = new Map<string, Balance>();
  readonly #send: (holds: Hold[]) => Promise<Grant[]>;
  readonly #onGrant: () => void;
  #last: Promise<unknown> = Promise.resolve();
  #next?: Promise<void>;
  #syncDue = false;

  /** `send` takes with it every charge made so far. */
  constructor(send: (holds: Hold[]) => Promise<Grant[]>, onGrant: () => void) {
    this.#send = send;
    this.#onGrant = onGrant;
  }

  /** True if the amount is now reserved, false if it may be after a sync, or why it never will be. */
  take(account: string, worst: number, callsReady: number): boolean | Halt {
    const balance = this.#balanceOf(account);
    const { answer } = balance;
    balance.latest = worst;
    if (balance.open && worst <= Math.max(balance.free, 0)) {
      Object.assign(balance, { free: balance.free - worst, wanted: undefined, answer: undefined });
      this.resume(account, worst, 1);
      return true;
    }
    if (answer && (answer.stopped || worst > Math.max(answer.room, 0))) {
      this.forget(account);
      return answer.stopped ? stopped() : haltAt(answer, worst);
    }
    balance.wanted = worst * (callsReady + 1);
    if (answer) this.syncSoon();
    else void this.sync().catch(() => undefined);
    return false;
  }

  /** Counts reservations that were made before a restart. */
  resume(account: string, worst: number, calls: number): void {
    const balance = this.#balanceOf(account);
    balance.inUse += worst;
    balance.calls += calls;
  }

  settle(account: string, worst: number, spent: number): void {
    const balance = this.#balanceOf(account);
    balance.inUse = --balance.calls > 0 ? balance.inUse - worst : 0;
    balance.free += worst - spent;
    this.syncSoon();
  }

  /** The account's next call asks the workspace afresh. */
  forget(account: string): void {
    const balance = this.#balances.get(account);
    if (balance) Object.assign(balance, { open: false, answer: undefined, wanted: undefined, free: 0 });
    this.syncSoon();
  }

  syncSoon(): void {
    if (this.#syncDue) return;
    this.#syncDue = true;
    setTimeout(() => {
      this.#syncDue = false;
      void this.sync().catch(() => undefined);
    }, SYNC_EVERY_MS);
  }

  /** Resolves once a sync that began after this call has ended. One that fails is tried again by itself. */
  sync(): Promise<void> {
    if (this.#next) return this.#next;
    this.#next = this.#last.then(() => {
      this.#next = undefined;
      return this.#exchange();
    });
    this.#last = this.#next.catch(() => this.syncSoon());
    return this.#next;
  }

  async #exchange(): Promise<void> {
    for (const [account, { calls, wanted }] of this.#balances)
      if (!calls && wanted === undefined) this.#balances.delete(account);
    const balances = [...this.#balances];
    const holds = balances.map(([account, balance]) => {
      const spare = balance.calls > 0 ? 2 * balance.latest : 0;
      balance.free = Math.min(balance.free, spare);
      const wanted = Math.max(balance.wanted ?? 0, spare - balance.free);
      return { account, held: balance.inUse + balance.free, wanted, least: balance.latest - balance.free };
    });
    const asked = balances.map(([, { wanted }]) => wanted !== undefined);
    const grants = await this.#send(holds);
    for (const [index, grant] of grants.entries()) {
      const [, balance] = balances[index]!;
      Object.assign(balance, { open: !grant.stopped, answer: asked[index] ? grant : undefined });
      balance.free += grant.more;
      if (asked[index]) balance.wanted = undefined;
    }
    this.#onGrant();
    if (balances.some(([, { calls }], index) => !calls || asked[index])) this.syncSoon();
  }

  #balanceOf(account: string): Balance {
    let balance = this.#balances.get(account);
    if (!balance) this.#balances.set(account, (balance = { inUse: 0, calls: 0, free: 0, latest: 0 }));
    return balance;
  }
}
