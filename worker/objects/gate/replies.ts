import { and, count, eq, inArray, lte, notExists, sql } from "drizzle-orm";
import type { Answer } from "../../models/calls.ts";
import { slotOf, type Need, type Served } from "../../models/gate/protocol.ts";
import { logError } from "../../storage/log.ts";
import { claims, replies } from "../../storage/tables/gate/replies.ts";
import type { GateHost } from "../gate.ts";
import { statementsOf } from "./reply-statements.ts";

const DAY = 86_400_000;
const KEPT_MS = 30 * DAY;

/** Of an object's 10 GB. Past it, the oldest replies make room. */
const MOST_BYTES = 4e9;
const SWEPT_AT_ONCE = 5000;

type Stored = typeof replies.$inferSelect;

const served = ({ answer, account, inputTokens, outputTokens, cost, milliseconds }: Stored, asker: string): Served => ({
  answer: JSON.parse(answer) as Answer,
  cached: account !== asker,
  inputTokens,
  outputTokens,
  cost,
  milliseconds,
});

/** The cache, and the record of which reply met which need (R7). */
export class Replies {
  readonly #host: GateHost;
  readonly #statements: ReturnType<typeof statementsOf>;
  /** For an account and a key, the id up to which every reply is used: equal prompts would otherwise scan them all. */
  readonly #usedUpTo = new Map<string, number>();
  #sweepSet = false;

  constructor(host: GateHost) {
    this.#host = host;
    this.#statements = statementsOf(host.db);
  }

  /** What this account was given for this need before. */
  claimed(account: string, need: Need): Served | undefined {
    const stored = this.#statements.claimed.get({ account, slot: slotOf(need) });
    return stored && served(stored, account);
  }

  /** Claims the reply that the row had before, or else one that the account has not used. */
  take(account: string, need: Need): Served | undefined {
    const { node, owner } = need;
    const query = { ...need, account, since: Date.now() - KEPT_MS };
    // A row that had only a failure makes its own call, and leaves the other rows their replies.
    const stored = this.#statements.own.get(query) ?? this.#unused(query);
    if (!stored?.reusable) return undefined;
    this.#statements.claim.run({ account, slot: slotOf(need), reply: stored.id });
    if (stored.owner !== owner || stored.node !== node) {
      this.#host.db.update(replies).set({ node, owner }).where(eq(replies.id, stored.id)).run();
    }
    return served(stored, account);
  }

  /** An answer that cannot be stored is still given: a full cache never fails a run. */
  store(account: string, need: Need, { answer, cached: _, ...facts }: Served): void {
    const { key, node, owner } = need;
    const row = { key, node, owner, account, reusable: !("error" in answer), createdAt: Date.now(), ...facts };
    try {
      const { id } = this.#host.db
        .insert(replies)
        .values({ ...row, answer: JSON.stringify(answer) })
        .returning({ id: replies.id })
        .get();
      this.#statements.claim.run({ account, slot: slotOf(need), reply: id });
    } catch (error) {
      logError("reply_not_stored", error);
    }
    if (!this.#sweepSet || this.#full) this.#sweepAt(Date.now() + (this.#full ? 0 : 60_000));
  }

  reject(account: string, need: Need): void {
    const stored = this.#statements.claimed.get({ account, slot: slotOf(need) });
    if (stored?.reusable) this.#host.db.update(replies).set({ reusable: false }).where(eq(replies.id, stored.id)).run();
  }

  release(account: string): void {
    this.#host.db.delete(claims).where(eq(claims.account, account)).run();
  }

  /** A run that is under way keeps the replies that it has been given. */
  clear(): number {
    const { db } = this.#host;
    const { replies: cleared } = this.size();
    db.delete(replies)
      .where(
        notExists(
          db
            .select({ one: sql`1` })
            .from(claims)
            .where(eq(claims.reply, replies.id)),
        ),
      )
      .run();
    db.update(replies).set({ reusable: false }).run();
    this.#usedUpTo.clear();
    return cleared;
  }

  size(): { replies: number; bytes: number } {
    const kept =
      this.#host.db.select({ kept: count() }).from(replies).where(eq(replies.reusable, true)).get()?.kept ?? 0;
    return { replies: kept, bytes: kept && this.#host.state.storage.sql.databaseSize };
  }

  onTimer(): void {
    const { db } = this.#host;
    const oldest = db.select({ id: replies.id }).from(replies).orderBy(replies.id);
    const expired = this.#full ? undefined : lte(replies.createdAt, Date.now() - KEPT_MS);
    db.delete(replies)
      .where(and(inArray(replies.id, oldest.limit(SWEPT_AT_ONCE)), expired))
      .run();
    const first = db.select({ createdAt: replies.createdAt }).from(replies).orderBy(replies.id).limit(1).get();
    this.#sweepSet = false;
    if (!first) return this.#usedUpTo.clear();
    const due = first.createdAt + KEPT_MS;
    this.#sweepAt(this.#full || due <= Date.now() ? Date.now() + 1 : due + DAY);
  }

  get #full(): boolean {
    return this.#host.state.storage.sql.databaseSize > MOST_BYTES;
  }

  #sweepAt(at: number): void {
    this.#sweepSet = true;
    this.#host.timers.set("replies", "sweep", at);
  }

  #unused(query: { account: string; key: string; since: number }): Stored | undefined {
    const newest = this.#statements.newest.get(query)?.id;
    if (!newest) return undefined;
    const name = `${query.account} ${query.key}`;
    const stored = this.#statements.unused.get({ ...query, after: this.#usedUpTo.get(name) ?? 0 });
    if (this.#usedUpTo.size > 10_000) this.#usedUpTo.clear();
    this.#usedUpTo.set(name, stored?.id ?? newest);
    return stored;
  }
}
