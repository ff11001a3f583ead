import { eq } from "drizzle-orm";
import type { ScheduleSettings } from "../../actions/triggers/shapes.ts";
import { notFound } from "../../pipeline/refusal.ts";
import { newId } from "../../storage/ids.ts";
import { schedules } from "../../storage/tables/pipeline/triggers.ts";
import { readCron } from "../../triggers/cron.ts";
import type { PipelineHost } from "../pipeline.ts";
import { assertRoomFor } from "./hooks.ts";

type Stored = typeof schedules.$inferSelect;

export type Schedule = Omit<Stored, "nextRun"> & { description: string };

/** Cron schedules. They ride on the object's alarm, so they fire locally too, and a missed time is made up once. */
export class Schedules {
  readonly #host: PipelineHost;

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
    return this.#save({ ...settings, ...record, nextAt: null, last: null });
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

  #show({ nextRun: _, ...schedule }: Stored): Schedule {
    return { ...schedule, description: readCron(schedule, this.#host.env).description };
  }
}
