import { eq } from "drizzle-orm";
import { isLive } from "../../runs/record.ts";
import type { ScheduleSettings } from "../../actions/triggers/shapes.ts";
import { notFound, Refusal } from "../../pipeline/refusal.ts";
import { newId } from "../../storage/ids.ts";
import { logError } from "../../storage/log.ts";
import { schedules } from "../../storage/tables/pipeline/triggers.ts";
import { readCron } from "../../triggers/cron.ts";
import type { PipelineHost } from "../pipeline.ts";
import { assertRoomFor } from "./hooks.ts";

type Stored = typeof schedules.$inferSelect;

export type Schedule = Omit<Stored, "nextRun" | "tries"> & { description: string };

const RETRY_MS = 30_000;
const MOST_TRIES = 5;

/** Cron schedules. They ride on the object's alarm, so they fire locally too, and a missed time is made up once. */
export class Schedules {
  readonly #host: PipelineHost;
  readonly #firing = new Set<string>();

  constructor(host: PipelineHost) {
    this.#host = host;
  }

  list(): Schedule[] {
    return this.#host.db
      .select()
      .from(schedules)
      .orderBy(schedules.createdAt)
      .all()
      .map((stored) => this.#show(stored));
  }

  get(id: string): Schedule {
    return this.#show(this.#find(id));
  }

  add(settings: ScheduleSettings, createdBy: string): Schedule {
    assertRoomFor("schedule", this.list());
    const record = { id: newId("sch"), enabled: true, createdBy, createdAt: Date.now(), nextRun: newId("run") };
    return this.#save({ ...settings, ...record, nextAt: null, last: null, tries: 0 });
  }

  update(id: string, changes: Partial<ScheduleSettings> & { enabled?: boolean }): Schedule {
    return this.#save({ ...this.#find(id), ...changes });
  }

  remove(id: string): Schedule {
    const schedule = this.get(id);
    this.#host.db.delete(schedules).where(eq(schedules.id, id)).run();
    this.#host.timers.clear("schedules", id);
    return schedule;
  }

  onTimer(id: string): void {
    // This timer keeps the object awake while a long refresh goes on, and starts it again after a crash.
    this.#host.timers.set("schedules", id, Date.now() + RETRY_MS);
    if (this.#firing.has(id)) return;
    this.#firing.add(id);
    this.#fire(id)
      .catch((error: unknown) => logError("schedule_failed", error, { schedule: id }))
      .finally(() => this.#firing.delete(id));
  }

  async #fire(id: string): Promise<void> {
    const { db, env, parts } = this.#host;
    const schedule = this.#find(id);
    const { name, nextRun: run, tries } = schedule;
    const at = Date.now();
    let last: Stored["last"] = { at, run };
    try {
      const earlier = this.#runGoing(schedule);
      if (earlier) last = { at, run: earlier, error: "Skipped: the run before was still going." };
      else await parts.triggers.start(schedule, run, parts.triggers.published());
    } catch (error) {
      const refused = error instanceof Refusal;
      if (!refused) logError("schedule_failed", error, { schedule: id, run });
      last = { at, error: refused ? error.message : "Something went wrong on our side." };
      const [next = Infinity] = readCron(schedule, env).times(1);
      const passing = !refused || error.status >= 429;
      if (passing && tries + 1 < MOST_TRIES && next > Date.now() + RETRY_MS) {
        return void db
          .update(schedules)
          .set({ last, tries: tries + 1 })
          .where(eq(schedules.id, id))
          .run();
      }
      parts.notices.tell("failed", {
        type: "schedule.failed",
        run: null,
        facts: { schedule: id, name, error: last.error },
      });
    }
    // It may have been changed or deleted meanwhile.
    const now = db.select().from(schedules).where(eq(schedules.id, id)).get();
    if (now) this.#save({ ...now, last, tries: 0, nextRun: newId("run") });
    parts.sockets.publish("triggers", { schedule: id });
  }

  #runGoing({ last }: Stored): string | undefined {
    try {
      return last?.run && isLive(this.#host.parts.runs.get(last.run)) ? last.run : undefined;
    } catch (error) {
      if (error instanceof Refusal) return undefined;
      throw error;
    }
  }

  /** Stores the schedule with the next time that it is due. */
  #save(schedule: Stored): Schedule {
    const { db, env, timers } = this.#host;
    const [next] = readCron(schedule, env).times(1);
    const stored = { ...schedule, nextAt: (schedule.enabled && next) || null };
    db.insert(schedules).values(stored).onConflictDoUpdate({ target: schedules.id, set: stored }).run();
    if (stored.nextAt) timers.set("schedules", stored.id, stored.nextAt);
    else timers.clear("schedules", stored.id);
    return this.#show(stored);
  }

  #find(id: string): Stored {
    const stored = this.#host.db.select().from(schedules).where(eq(schedules.id, id)).get();
    if (!stored) throw notFound("schedule");
    return stored;
  }

  #show({ nextRun: _run, tries: _tries, ...schedule }: Stored): Schedule {
    return { ...schedule, description: readCron(schedule, this.#host.env).description };
  }
}
