import { and, desc, eq, lte, ne } from "drizzle-orm";
import { notFound, Refusal } from "../../pipeline/refusal.ts";
import { newId } from "../../storage/ids.ts";
import { log, logError } from "../../storage/log.ts";
import { deliveries } from "../../storage/tables/pipeline/triggers.ts";
import { downloadLinks } from "../../triggers/download-links.ts";
import { retryDelay, sendNotice, TIME_OUT_MS, type Outcome } from "../../triggers/send.ts";
import type { PipelineHost } from "../pipeline.ts";

type Stored = typeof deliveries.$inferSelect;

export type Delivery = Omit<Stored, "place" | "facts">;

export type Message = Pick<Stored, "type" | "run" | "facts">;

const ENTRIES_KEPT = 10_000;

const show = ({ place: _place, facts: _facts, ...delivery }: Stored): Delivery => delivery;

/** Each notice that is due or was sent: a durable outbox, and the delivery log. */
export class Deliveries {
  readonly #host: PipelineHost;

  constructor(host: PipelineHost) {
    this.#host = host;
  }

  /** Newest first. */
  list({ notice, limit }: { notice?: string; limit: number }): Delivery[] {
    this.#host.parts.editor.current();
    const of = notice === undefined ? undefined : eq(deliveries.notice, notice);
    return this.#host.db
      .select()
      .from(deliveries)
      .where(of)
      .orderBy(desc(deliveries.place))
      .limit(limit)
      .all()
      .map(show);
  }

  enqueue(notice: string, message: Message): string {
    const nextAt = Date.now();
    const { db, timers } = this.#host;
    const { id, place } = db
      .insert(deliveries)
      .values({ id: newId("msg"), notice, ...message, state: "pending", attempts: [], createdAt: Date.now(), nextAt })
      .returning()
      .get();
    timers.set("deliveries", id, nextAt);
    db.delete(deliveries)
      .where(and(lte(deliveries.place, place - ENTRIES_KEPT), ne(deliveries.state, "pending")))
      .run();
    return id;
  }

  /** Sends a message of type `test`, once. */
  test(notice: string): Promise<Delivery> {
    this.#host.parts.notices.get(notice);
    return this.resend(this.enqueue(notice, { type: "test", run: null, facts: {} }));
  }

  async resend(id: string): Promise<Delivery> {
    const delivery = this.#find(id);
    if (!delivery) throw notFound("delivery");
    const outcome = await this.#attempt(delivery);
    if (!outcome) throw new Refusal(404, "not_found", "The notice was deleted.");
    return outcome;
  }

  onTimer(id: string): void {
    const delivery = this.#find(id);
    if (delivery?.state !== "pending") return;
    // Not awaited: a slow receiver must not hold up the object's other timers.
    this.#attempt(delivery).catch((error: unknown) => logError("delivery_failed", error, { delivery: id }));
  }

  async #attempt(delivery: Stored): Promise<Delivery | undefined> {
    const { db, parts, timers } = this.#host;
    const { id, notice, run } = delivery;
    const at = Date.now();
    // Fires only if the object dies before it has recorded the outcome.
    timers.set("deliveries", id, at + TIME_OUT_MS + 5000);
    const { retryAfterMs = 0, final, ...result } = await this.#send(delivery);
    const now = this.#find(id);
    if (!now) return undefined;

    const attempts = [...now.attempts.slice(-49), { at, ...result }];
    const again = result.error && !final && delivery.type !== "test" && now.state === "pending";
    const delay = again ? retryDelay(attempts.length, retryAfterMs) : undefined;
    const nextAt = delay === undefined ? null : Date.now() + delay;
    const state = !result.error || now.state === "delivered" ? "delivered" : nextAt ? "pending" : "failed";
    db.update(deliveries).set({ attempts, state, nextAt }).where(eq(deliveries.id, id)).run();
    if (nextAt) timers.set("deliveries", id, nextAt);
    else timers.clear("deliveries", id);
    if (result.status === 410) parts.notices.update(notice, { enabled: false });
    log("notice_sent", { delivery: id, run: run ?? undefined, status: result.status, state });
    return show({ ...now, attempts, state, nextAt });
  }

  async #send({ id, notice, type, run, facts, createdAt }: Stored): Promise<Outcome> {
    const { env, parts, workspace, pipeline } = this.#host;
    const { url, enabled, suspended } = parts.notices.get(notice);
    if (suspended || (!enabled && type !== "test")) return { error: "Not sent: the notice is off.", final: true };
    const secrets = await parts.notices.secrets(notice);
    const { outputs = [], ...rest } = facts;
    const downloads = run ? await downloadLinks(env, { workspace, pipeline, run, hook: notice }, outputs) : undefined;
    const data = { workspace, pipeline, ...rest, downloads };
    return sendNotice(
      env,
      url,
      secrets,
      id,
      JSON.stringify({ type, timestamp: new Date(createdAt).toISOString(), data }),
    );
  }

  #find(id: string): Stored | undefined {
    return this.#host.db.select().from(deliveries).where(eq(deliveries.id, id)).get();
  }
}
