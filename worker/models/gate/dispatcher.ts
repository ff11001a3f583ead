import { bytesOf, probeFor, worstTallyOf, type Call, type Outcome, type Paid } from "../calls.ts";
import { Halt, type Tally } from "../contract.ts";
import { weightOf } from "../cost.ts";
import type { SealedEndpoint } from "../endpoint.ts";
import type { Fault } from "../providers/fault.ts";
import { backoff, sleep } from "../waiting.ts";
import type { Asker } from "./protocol.ts";
import type { Purse } from "./purse.ts";
import { Queue } from "./queue.ts";

/**
 * `busy` and `down` are how long an endpoint may refuse or fail every call before its runs pause (M7), and `wait` is
 * the longest `Retry-After` that is waited out.
 */
const PATIENCE = {
  run: { tries: 6, busy: 90_000, down: 30_000, wait: 300_000 },
  preview: { tries: 2, busy: 15_000, down: 0, wait: 15_000 },
};

export interface Order {
  asker: Asker;
  call: Call;
  /** Stores what was paid for. It runs before the call's slot and reservation are given up. */
  keep(paid: Paid): void;
  /** Counts the cost of a call whose reply is of no use: a probe, or one that timed out. */
  charge(tally: Tally): void;
}

export type Send = (call: Call, endpoint: SealedEndpoint) => Promise<Outcome>;

export const endpointHalt = ({ name }: SealedEndpoint, why: string): Halt =>
  new Halt("endpoint", `The model endpoint \`${name}\` cannot be used. ${why}`);

const answered = (fault?: Fault): boolean => !fault || fault.kind === "request";

/** Sees one endpoint's calls through: queues them, retries them, and tells a bad row from a bad endpoint (R3). */
export class Dispatcher {
  readonly queue: Queue;
  readonly #send: Send;
  readonly #accounts = new Map<string, { halting: AbortController; orders: number }>();
  /** When the latest of the calls that got an answer set out. */
  #workedAt = Number.NEGATIVE_INFINITY;
  #refusingSince?: number;
  readonly #probes = new Map<string, Promise<Fault | undefined>>();
  /** The wording, less its figures, of the last refusal that was shown to be a request's own. */
  #ownRefusal?: string;

  constructor(purse: Purse, send: Send) {
    this.queue = new Queue(purse, (account, halt) => this.halt(account, halt));
    this.#send = send;
  }

  /** Ends the account's calls that are waiting. Those under way go on, and are kept. */
  halt(account: string, halt: Halt): void {
    this.#accounts.get(account)?.halting.abort(halt);
    this.#accounts.delete(account);
    this.queue.refuseAll(account, halt);
  }

  haltAll(halt: Halt): void {
    for (const account of this.#accounts.keys()) this.halt(account, halt);
  }

  /** Resolves to nothing once the call is kept, or to the fault that is its own. Rejects with a `Halt`. */
  async dispatch(order: Order): Promise<Fault | undefined> {
    const { account, endpoint } = order.asker;
    if (this.#accounts.size === 0 && this.#refusingSince !== undefined) {
      this.#refusingSince = undefined;
      this.queue.throttle.restart();
    }
    this.queue.throttle.tell(endpoint.maxConcurrency);
    const state = this.#accounts.get(account) ?? { halting: new AbortController(), orders: 0 };
    this.#accounts.set(account, state);
    state.orders++;
    try {
      return await this.#persist(order, state.halting.signal);
    } finally {
      if (--state.orders === 0 && this.#accounts.get(account) === state) this.#accounts.delete(account);
    }
  }

  async #persist(order: Order, signal: AbortSignal): Promise<Fault | undefined> {
    const patience = PATIENCE[order.asker.kind === "run" ? "run" : "preview"];
    let failures = 0;
    let failedAt: number | undefined;
    let downSince: number | undefined;
    for (let tries = 1; ; tries++) {
      const fault = await this.#attempt(order, tries > 1);
      if (!fault) return undefined;
      if (fault.kind === "request") return this.#blame(order, fault);
      signal.throwIfAborted();
      const wait = fault.retryAfter || backoff(tries);
      if (fault.kind === "busy") {
        const refusedFor = Date.now() + wait - (this.#refusingSince ?? Date.now());
        // A slow call that is still under way shows that the endpoint takes some.
        const shut = refusedFor > patience.busy && this.queue.throttle.flying === 0;
        if (shut || wait > patience.wait) this.#giveUp(order.asker, fault);
      } else {
        failedAt ??= Date.now();
        // A call that timed out may have been billed, so it is sent fewer times.
        failures += fault.kind === "timeout" ? patience.tries / 2 : 1;
        if (failures >= patience.tries || downSince !== undefined) {
          const works = this.#workedAt > failedAt || answered(await this.#probe(order));
          signal.throwIfAborted();
          // A row is blamed only once it has failed again while the endpoint was known to work.
          if (works && failures > patience.tries) return fault;
          downSince = works ? undefined : (downSince ?? failedAt);
          if (downSince !== undefined) {
            if (Date.now() - downSince > patience.down) this.#giveUp(order.asker, fault);
            [failures, failedAt] = [0, Date.now()];
          }
        }
      }
      await sleep(Math.min(wait, patience.wait), signal);
    }
  }

  /** A refusal that the probe gets too, word for word, would hit every row. */
  async #blame(order: Order, fault: Fault): Promise<Fault> {
    const wording = fault.message.replaceAll(/\d+/g, "");
    if (wording === this.#ownRefusal) return fault;
    const probed = await this.#probe(order);
    if (probed?.message === fault.message) this.#giveUp(order.asker, fault);
    if (answered(probed)) this.#ownRefusal = wording;
    return fault;
  }

  async #attempt({ asker, call, keep, charge }: Order, again: boolean): Promise<Fault | undefined> {
    const { account, endpoint } = asker;
    const worst = worstTallyOf(call, endpoint);
    const load = { worst: weightOf(worst), bytes: bytesOf(call) };
    const ticket = await this.queue.enter(account, load, again);
    const started = Date.now();
    const outcome = await this.#send(call, endpoint);
    const fault = "fault" in outcome ? outcome.fault : undefined;
    const refused = fault?.kind === "busy" || fault?.kind === "timeout";
    this.queue.throttle.end(ticket, refused ? "refused" : fault ? "failed" : "succeeded", fault?.retryAfter);
    if (fault?.kind === "busy") this.#refusingSince ??= Date.now();
    if (!fault) [this.#workedAt, this.#refusingSince] = [Math.max(this.#workedAt, started), undefined];
    // A provider may finish and bill a call that timed out, and never says for how much.
    const timedOut = fault?.kind === "timeout";
    try {
      if (!("fault" in outcome)) keep(outcome);
      if (timedOut) charge(worst);
      if (fault?.kind === "endpoint") this.#giveUp(asker, fault);
      return fault;
    } finally {
      this.queue.leave(account, load, "tally" in outcome ? weightOf(outcome.tally) : timedOut ? load.worst : 0);
    }
  }

  /** With no other call to go by, a tiny one shows whether the endpoint works. */
  #probe(order: Order): Promise<Fault | undefined> {
    const { account, endpoint } = order.asker;
    const probe =
      this.#probes.get(account) ??
      this.#attempt({ ...order, call: probeFor(endpoint), keep: ({ tally }) => order.charge(tally) }, true).finally(
        () => this.#probes.delete(account),
      );
    this.#probes.set(account, probe);
    return probe;
  }

  #giveUp({ account, endpoint }: Asker, { message }: Fault): never {
    const halt = endpointHalt(endpoint, message);
    this.halt(account, halt);
    throw halt;
  }
}
