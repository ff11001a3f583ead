import { and, eq, lte, min } from "drizzle-orm";
import { logError } from "../storage/log.ts";
import { timers } from "../storage/tables/timers.ts";
import type { Database } from "./host.ts";

const RETRY_MS = 5000;

const is = (part: string, key: string) => and(eq(timers.part, part), eq(timers.key, key));

/** Any number of durable timers over an object's one alarm. Each fires at least once, at its part's `onTimer`. */
export class Timers {
  readonly #db: Database;
  readonly #storage: DurableObjectStorage;

  constructor(db: Database, storage: DurableObjectStorage) {
    this.#db = db;
    this.#storage = storage;
  }

  /** Replaces any timer of the same part and key. `at` is in epoch milliseconds. */
  set(part: string, key: string, at: number): void {
    this.#db
      .insert(timers)
      .values({ part, key, at })
      .onConflictDoUpdate({ target: [timers.part, timers.key], set: { at } })
      .run();
    this.#arm();
  }

  clear(part: string, key: string): void {
    this.#db.delete(timers).where(is(part, key)).run();
  }

  async fire(handle: (part: string, key: string) => unknown): Promise<void> {
    const due = this.#db.select().from(timers).where(lte(timers.at, Date.now())).all();
    await Promise.all(
      due.map(async ({ part, key, at }) => {
        try {
          await handle(part, key);
          // A handler that set its timer again has changed `at`.
          this.#db
            .delete(timers)
            .where(and(is(part, key), eq(timers.at, at)))
            .run();
        } catch (error) {
          logError("timer_failed", error, { part, key });
          this.set(part, key, Date.now() + RETRY_MS);
        }
      }),
    );
    this.#arm();
  }

  #arm(): void {
    const next = this.#db
      .select({ at: min(timers.at) })
      .from(timers)
      .get()?.at;
    // An alarm keeps whole milliseconds, and one that is set to the time of the alarm that is running never fires.
    if (typeof next === "number") void this.#storage.setAlarm(Math.max(Math.ceil(next), Date.now() + 1));
  }
}
