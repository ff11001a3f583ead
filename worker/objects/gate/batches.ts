import { and, count, eq, sum } from "drizzle-orm";
import { worstTallyOf } from "../../models/calls.ts";
import { Halt, type ModelRequest } from "../../models/contract.ts";
import { BATCH_DISCOUNT, weightOf } from "../../models/cost.ts";
import { endpointHalt } from "../../models/gate/dispatcher.ts";
import { slotOf, type Ask, type Asker, type Need } from "../../models/gate/protocol.ts";
import type { Purse } from "../../models/gate/purse.ts";
import { batchers, batchRequests } from "../../storage/tables/gate/batches.ts";
import type { GateHost } from "../gate.ts";
import { BatchRound } from "./batch-round.ts";
import { Buffer } from "node:buffer";

/** Requests are gathered until none has come for this long. */
const GATHER_MS = 1000;

/** A request waits in one row of SQLite, which holds 2 MB. */
const MOST_BYTES = 1_900_000;

const waiting = () => new Halt("waiting", "Waiting for a Message Batch, which can take up to 24 hours.");

const idOf = ({ account, endpoint }: Asker): string => `${account} ${endpoint.name}`;

/** Gathers a run's requests for Anthropic's Message Batches. A row is told to wait, and finds its reply when it asks again. */
export class Batches {
  readonly #host: GateHost;
  readonly #purse: Purse;
  readonly #noted = new WeakMap<Asker, Halt | undefined>();

  constructor(host: GateHost, purse: Purse) {
    this.#host = host;
    this.#purse = purse;
    const reserved = host.db
      .select({ account: batchers.account, amount: sum(batchRequests.reserved).mapWith(Number), calls: count() })
      .from(batchRequests)
      .innerJoin(batchers, eq(batchers.id, batchRequests.batcher))
      .groupBy(batchers.account);
    for (const { account, amount, calls } of reserved.all()) purse.resume(account, amount, calls);
  }

  /** A preview cannot wait a day, so it calls directly; the run then reuses its replies. */
  takes({ kind }: Asker, ask: Ask): boolean {
    return kind === "run" && ask.type === "reply" && ask.request.batch === true;
  }

  holds(asker: Asker, need: Need): boolean {
    const where = and(eq(batchRequests.batcher, idOf(asker)), eq(batchRequests.slot, slotOf(need)));
    return this.#host.db.select({ id: batchRequests.id }).from(batchRequests).where(where).get() !== undefined;
  }

  async enqueue(asker: Asker, need: Need, request: ModelRequest): Promise<never> {
    const { account, endpoint } = asker;
    if (endpoint.provider !== "anthropic" || !endpoint.capabilities.includes("batch")) {
      throw endpointHalt(endpoint, "It does not take Message Batches; turn `batch` off on the node.");
    }
    const fault = this.#note(asker);
    if (fault) throw fault;
    if (Buffer.byteLength(JSON.stringify(request)) > MOST_BYTES) {
      this.#host.parts.calls.fail(
        asker,
        need,
        "A request of over 1.9 MB cannot wait for a Message Batch: shorten it, or turn `batch` off.",
      );
      throw waiting();
    }
    const reserved = weightOf(worstTallyOf({ request }, endpoint)) * (endpoint.price ? BATCH_DISCOUNT : 1);
    // What the budget cannot cover now goes in a later batch, once this one has settled.
    for (let syncs = 0; !this.holds(asker, need) && !this.#host.parts.replies.claimed(account, need); syncs++) {
      const taken = this.#purse.take(account, reserved, 10_000);
      if (taken instanceof Halt) throw taken;
      if (taken) this.#add(asker, { need, request, reserved });
      else if (syncs === 3) break;
      else await this.#purse.sync();
    }
    throw waiting();
  }

  /** Whether the account has requests out, and no fault to hear of. */
  awaited(account: string): boolean {
    const own = this.#host.db.select().from(batchers).where(eq(batchers.account, account)).all();
    const isOut = ({ id }: { id: string }) =>
      this.#host.db
        .select({ id: batchRequests.id })
        .from(batchRequests)
        .where(eq(batchRequests.batcher, id))
        .limit(1)
        .get();
    return own.some(isOut) && own.every(({ fault }) => !fault);
  }

  /** A cancelled batch is still read when it ends, to settle what it cost. */
  cancel(account: string): void {
    const { db, timers } = this.#host;
    const cancelled = db.update(batchers).set({ cancelled: true }).where(eq(batchers.account, account));
    for (const { id } of cancelled.returning({ id: batchers.id }).all()) timers.set("batches", id, Date.now());
  }

  /** The provider would go on with a deleted workspace's batches, and bill them. */
  async purge(): Promise<void> {
    for (const batcher of this.#host.db.select().from(batchers).all()) {
      await new BatchRound(this.#host, { ...batcher, cancelled: true }).play();
    }
  }

  async onTimer(id: string): Promise<void> {
    const batcher = this.#host.db.select().from(batchers).where(eq(batchers.id, id)).get();
    const next = batcher && (await new BatchRound(this.#host, batcher).play());
    if (next) this.#host.timers.set("batches", id, next);
  }

  /** Once for each message from a run: takes up the endpoint as it now is, and hands over any fault. */
  #note(asker: Asker): Halt | undefined {
    if (!this.#noted.has(asker)) {
      const { db } = this.#host;
      const where = eq(batchers.id, idOf(asker));
      const known = db.select().from(batchers).where(where).get();
      const changed = JSON.stringify(known?.asker) !== JSON.stringify(asker);
      if (known && (changed || known.fault))
        db.update(batchers).set({ asker, fault: null, failingSince: null }).where(where).run();
      this.#noted.set(asker, known?.fault && !changed ? endpointHalt(asker.endpoint, known.fault) : undefined);
    }
    return this.#noted.get(asker);
  }

  #add(asker: Asker, entry: { need: Need; request: ModelRequest; reserved: number }): void {
    const { db, timers } = this.#host;
    const id = idOf(asker);
    db.insert(batchers).values({ id, account: asker.account, asker }).onConflictDoNothing().run();
    db.insert(batchRequests)
      .values({ ...entry, batcher: id, slot: slotOf(entry.need), createdAt: Date.now() })
      .run();
    timers.set("batches", id, Date.now() + GATHER_MS);
  }
}
