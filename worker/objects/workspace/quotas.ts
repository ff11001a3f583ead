import { count, eq, lt } from "drizzle-orm";
import { Refusal } from "../../pipeline/refusal.ts";
import { Bucket } from "../../storage/bucket.ts";
import { runSlots } from "../../storage/tables/workspace/quotas.ts";
import type { WorkspaceHost } from "../workspace.ts";

const GB = 1e9;
const DEFAULT_STORAGE_GB = 50;
const DEFAULT_CONCURRENT_RUNS = 10;
const MOST_WAITING_RUNS = 1000;
const SLOT_LAPSES_MS = 600_000;
const MEASURE_AFTER_MS = 60_000;
const SWEEP_AFTER_MS = 3_600_000;

/** The operator's limits on what one workspace stores, and on how many of its runs go at once. */
export class Quotas {
  readonly #host: WorkspaceHost;
  readonly #storageLimit: number;
  readonly #runLimit: number;

  constructor(host: WorkspaceHost) {
    this.#host = host;
    this.#storageLimit = Number(host.env.STORAGE_QUOTA_GB || DEFAULT_STORAGE_GB) * GB;
    this.#runLimit = Number(host.env.CONCURRENT_RUNS || DEFAULT_CONCURRENT_RUNS);
  }

  async status() {
    const asking = this.#slots();
    const used = Math.min(asking, this.#runLimit);
    return {
      storage: { used: await this.#measure(), limit: this.#storageLimit },
      runs: { used, waiting: asking - used, limit: this.#runLimit },
    };
  }

  /** Refuses unless this many more bytes fit. It goes by a running figure, but measures afresh before refusing. */
  async assertRoom(bytes: number): Promise<void> {
    const fits = (used: number) => used + Math.max(bytes, 1) <= this.#storageLimit;
    if (!fits(this.#used) && !fits(await this.#measure())) {
      const size = (amount: number) => `${Number((amount / GB).toPrecision(3))} GB`;
      const message = `This workspace stores ${size(this.#used)} of its ${size(this.#storageLimit)}, which leaves too little room. Delete datasets or runs.`;
      throw new Refusal(413, "storage_quota", message);
    }
    this.#host.state.storage.kv.put("storageUsed", this.#used + bytes);
    this.#measureSoon();
  }

  /** Whether the run may go now. A run keeps its slot, or its place in the queue, by asking again. */
  takeRunSlot(run: string): boolean {
    const { db } = this.#host;
    const now = Date.now();
    let slot = db.select().from(runSlots).where(eq(runSlots.run, run)).get();
    if (!slot || now - slot.askedAt > SLOT_LAPSES_MS / 10) {
      if (!slot && this.#slots() >= this.#runLimit + MOST_WAITING_RUNS) {
        throw new Refusal(
          429,
          "run_quota",
          `${MOST_WAITING_RUNS} runs are already waiting in this workspace. Try again later.`,
        );
      }
      slot = db
        .insert(runSlots)
        .values({ run, askedAt: now })
        .onConflictDoUpdate({ target: runSlots.run, set: { askedAt: now } })
        .returning()
        .get();
      db.delete(runSlots)
        .where(lt(runSlots.askedAt, now - SLOT_LAPSES_MS))
        .run();
    }
    return this.#slots(slot.place) < this.#runLimit;
  }

  releaseRunSlot(run: string): void {
    this.#host.db.delete(runSlots).where(eq(runSlots.run, run)).run();
    this.#measureSoon();
  }

  /** Once the workspace is deleted: an upload or a step that was under way may yet write to R2. */
  sweepLater(): void {
    this.#host.timers.set("quotas", "sweep", Date.now() + SWEEP_AFTER_MS);
  }

  purge(): Promise<void> {
    return new Bucket(this.#host.env, this.#host.workspace).deleteBelow("");
  }

  async onTimer(key: string): Promise<void> {
    if (key === "sweep") return this.purge();
    this.#host.state.storage.kv.delete("measureDue");
    await this.#measure();
  }

  #slots(before?: number): number {
    const ahead = before === undefined ? undefined : lt(runSlots.place, before);
    return this.#host.db.select({ slots: count() }).from(runSlots).where(ahead).get()?.slots ?? 0;
  }

  get #used(): number {
    return this.#host.state.storage.kv.get<number>("storageUsed") ?? 0;
  }

  #measureSoon(): void {
    const { kv } = this.#host.state.storage;
    if (kv.get("measureDue")) return;
    kv.put("measureDue", true);
    this.#host.timers.set("quotas", "measure", Date.now() + MEASURE_AFTER_MS);
  }

  /** R2 is the one true account of what is stored, whoever wrote it. */
  async #measure(): Promise<number> {
    let used = 0;
    for await (const { size } of new Bucket(this.#host.env, this.#host.workspace).list()) used += size;
    this.#host.state.storage.kv.put("storageUsed", used);
    return used;
  }
}
