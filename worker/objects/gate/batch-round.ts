import { and, eq, gt, isNotNull, isNull, lte, min, type SQL } from "drizzle-orm";
import { answerOf, promptFor, tokenLimit } from "../../models/calls.ts";
import { BATCH_DISCOUNT, tallyOf, weightOf } from "../../models/cost.ts";
import type { Connection, Prompt } from "../../models/providers/adapter.ts";
import type { BatchResult } from "../../models/providers/anthropic-batches.ts";
import { ProviderError } from "../../models/providers/fault.ts";
import { batchers, batchRequests } from "../../storage/tables/gate/batches.ts";
import type { GateHost } from "../gate.ts";
import { connect, fileReader } from "./connection.ts";

/** Well within the provider's 100,000 requests and 256 MB, since a batch is built in memory. */
const MOST_REQUESTS = 10_000;
const MOST_CHARS = 8e6;

/** An alarm may run for 15 minutes. */
const TIMEOUT_SECONDS = 600;

const MOST_TRIES = 3;
const PATIENCE_MS = 600_000;

const provider = () => import("../../models/providers/anthropic-batches.ts");

type Batcher = typeof batchers.$inferSelect;
type Entry = typeof batchRequests.$inferSelect;

/** One visit to the provider for a batcher: reads the batches that have ended, and sends what has been gathered. */
export class BatchRound {
  readonly #host: GateHost;
  readonly #batcher: Batcher;

  constructor(host: GateHost, batcher: Batcher) {
    this.#host = host;
    this.#batcher = batcher;
  }

  /** Resolves to the time of the next round, if any is needed. */
  async play(): Promise<number | undefined> {
    const { db, env, workspace } = this.#host;
    const { id, asker, cancelled, failingSince, fault: untold } = this.#batcher;
    const note = (facts: Partial<Batcher>) => db.update(batchers).set(facts).where(eq(batchers.id, id)).run();
    if (cancelled) for (const entry of this.#entries(isNull(batchRequests.batch))) this.#drop(entry);
    try {
      const connection = await connect(env, workspace, { ...asker.endpoint, timeoutSeconds: TIMEOUT_SECONDS });
      const sent = db
        .selectDistinct({ batch: batchRequests.batch })
        .from(batchRequests)
        .where(this.#mine(isNotNull(batchRequests.batch)));
      const batches = sent.all();
      // A fault in fetching is found afresh each round, so one that has been mended is not reported.
      if (batches.length > 0 && untold) note({ fault: null });
      for (const { batch } of batches) await this.#collect(connection, batch!);
      if (!cancelled) await this.#send(connection);
      if (failingSince) note({ failingSince: null });
    } catch (error) {
      if (!(error instanceof ProviderError)) throw error;
      const lasting = Date.now() - (failingSince ?? Date.now()) > PATIENCE_MS;
      const final = lasting || error.fault.kind === "endpoint" || error.fault.kind === "request";
      note({ failingSince: failingSince ?? Date.now(), fault: final ? error.message : null });
      // The run will pause, and must send nothing meanwhile.
      const lost = cancelled && lasting ? undefined : isNull(batchRequests.batch);
      if (final) for (const entry of this.#entries(lost)) this.#drop(entry);
    }
    const oldest = db
      .select({ at: min(batchRequests.createdAt) })
      .from(batchRequests)
      .where(this.#mine())
      .get()?.at;
    if (oldest) return Date.now() + Math.min(Math.max((Date.now() - oldest) / 4, 1000), 60_000);
    db.delete(batchers)
      .where(and(eq(batchers.id, id), cancelled ? undefined : isNull(batchers.fault)))
      .run();
    return undefined;
  }

  async #send(connection: Connection): Promise<void> {
    const { db, env, workspace } = this.#host;
    const unsent = isNull(batchRequests.batch);
    for (let more = true; more;) {
      const prompts = new Map<string, Prompt>();
      let [chars, last] = [0, 0];
      more = false;
      for (const entry of this.#entries(unsent)) {
        try {
          const prompt = await promptFor(entry.request, connection, fileReader(env, workspace));
          prompts.set(`r${(last = entry.id)}`, prompt);
          chars += JSON.stringify(prompt).length;
        } catch (error) {
          if (!(error instanceof ProviderError)) throw error;
          this.#settle(entry, error);
        }
        if ((more = prompts.size === MOST_REQUESTS || chars > MOST_CHARS)) break;
      }
      if (prompts.size === 0) return;
      const batch = await (await provider()).createBatch(connection, prompts);
      db.update(batchRequests)
        .set({ batch })
        .where(this.#mine(and(unsent, lte(batchRequests.id, last))))
        .run();
    }
  }

  /** Joins results to requests by id: a second result for one is ignored, and one with none is sent again (M11). */
  async #collect(connection: Connection, batch: string): Promise<void> {
    const { batchStatus, cancelBatch, readBatch } = await provider();
    const status = await batchStatus(connection, batch);
    if (status === "in_progress" && this.#batcher.cancelled) await cancelBatch(connection, batch);
    if (status !== "ended") return;
    const inBatch = eq(batchRequests.batch, batch);
    await readBatch(connection, batch, (id, result) => {
      const where = this.#mine(and(inBatch, eq(batchRequests.id, Number(String(id).slice(1)))));
      const entry = this.#host.db.select().from(batchRequests).where(where).get();
      if (entry) this.#settle(entry, result);
    });
    const missing = new ProviderError("transient", "The Message Batch held no result for this row.");
    for (const entry of this.#entries(inBatch)) this.#settle(entry, missing);
  }

  #settle(entry: Entry, result: BatchResult): void {
    const { db, parts } = this.#host;
    const { id, asker, cancelled } = this.#batcher;
    if ("completion" in result) {
      const tally = tallyOf(result.completion.usage, asker.endpoint.price, BATCH_DISCOUNT);
      const answers = [answerOf(result.completion, tokenLimit(entry.request, asker.endpoint))];
      parts.calls.keep(asker, [entry.need], { answers, tally, milliseconds: Date.now() - entry.createdAt });
      return this.#drop(entry, weightOf(tally));
    }
    const { kind, message } = result.fault;
    if (cancelled) return this.#drop(entry);
    if (kind === "endpoint") db.update(batchers).set({ fault: message }).where(eq(batchers.id, id)).run();
    else if (kind === "request" || entry.tries + 1 >= MOST_TRIES) parts.calls.fail(asker, entry.need, message);
    else {
      db.update(batchRequests)
        .set({ batch: null, tries: entry.tries + 1 })
        .where(eq(batchRequests.id, entry.id))
        .run();
      return;
    }
    this.#drop(entry);
  }

  #drop({ id, reserved }: Entry, spent = 0): void {
    this.#host.db.delete(batchRequests).where(eq(batchRequests.id, id)).run();
    this.#host.parts.charges.purse.settle(this.#batcher.account, reserved, spent);
  }

  #mine(condition?: SQL): SQL | undefined {
    return and(eq(batchRequests.batcher, this.#batcher.id), condition);
  }

  /** In the order of their ids, a few at a time. */
  *#entries(condition?: SQL): Generator<Entry> {
    for (let after: number | undefined = 0; after !== undefined;) {
      const where = this.#mine(and(condition, gt(batchRequests.id, after)));
      const page: Entry[] = this.#host.db
        .select()
        .from(batchRequests)
        .where(where)
        .orderBy(batchRequests.id)
        .limit(20)
        .all();
      yield* page;
      after = page.at(-1)?.id;
    }
  }
}
