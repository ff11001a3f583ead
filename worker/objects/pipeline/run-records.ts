import { and, asc, desc, eq, lt, sql } from "drizzle-orm";
import type { RunFilter } from "../../actions/runs/get-runs.ts";
import type { Table } from "../../engine/table.ts";
import { notFound } from "../../pipeline/refusal.ts";
import type { RunRecord } from "../../runs/record.ts";
import { runs, runSteps } from "../../storage/tables/pipeline/runs.ts";
import type { Database } from "../host.ts";

export interface StepName {
  stage: number;
  step: number;
}

export type StoredStep = StepName & { result: string };

const STEPS_PAGE = 200;

/** The tables of a pipeline's runs and of their steps. */
export class RunRecords {
  readonly #db: Database;
  #lastTime = 0;

  constructor(db: Database) {
    this.#db = db;
  }

  find(id: string): RunRecord | undefined {
    return this.#db.select().from(runs).where(eq(runs.id, id)).get()?.record;
  }

  get(id: string): RunRecord {
    const record = this.find(id);
    if (!record) throw notFound("run");
    return record;
  }

  list({ limit, before, status }: RunFilter): RunRecord[] {
    const wanted = and(
      before === undefined ? undefined : lt(runs.createdAt, before),
      status && eq(runs.status, status),
    );
    const rows = this.#db.select().from(runs).where(wanted).orderBy(desc(runs.createdAt)).limit(limit).all();
    return rows.map(({ record }) => record);
  }

  ids(): string[] {
    return this.#db
      .select({ id: runs.id })
      .from(runs)
      .all()
      .map(({ id }) => id);
  }

  oldestQueued(): string | undefined {
    return this.#db
      .select({ id: runs.id })
      .from(runs)
      .where(eq(runs.status, "queued"))
      .orderBy(asc(runs.createdAt))
      .limit(1)
      .get()?.id;
  }

  /** Now, or just after the last run's time, since lists are paged by it. */
  nextTime(): number {
    return (this.#lastTime = Math.max(Date.now(), this.#lastTime + 1));
  }

  save(record: RunRecord): void {
    const { id, status, createdAt } = record.run;
    record.revision++;
    this.#db
      .insert(runs)
      .values({ id, status, createdAt, record })
      .onConflictDoUpdate({ target: runs.id, set: { status, record } })
      .run();
  }

  remove(id: string): void {
    this.#db.delete(runSteps).where(eq(runSteps.run, id)).run();
    this.#db.delete(runs).where(eq(runs.id, id)).run();
  }

  saveStep(run: string, step: StoredStep): void {
    const target = [runSteps.run, runSteps.stage, runSteps.step];
    this.#db
      .insert(runSteps)
      .values({ run, ...step })
      .onConflictDoUpdate({ target, set: { result: step.result } })
      .run();
  }

  steps(run: string, after: StepName = { stage: -1, step: 0 }): StoredStep[] {
    const { stage, step, result } = runSteps;
    const later = and(eq(runSteps.run, run), sql`(${stage}, ${step}) > (${after.stage}, ${after.step})`);
    return this.#db
      .select({ stage, step, result })
      .from(runSteps)
      .where(later)
      .orderBy(stage, step)
      .limit(STEPS_PAGE)
      .all();
  }

  /** What the run's steps, or one of them, wrote to a sink. */
  parts(run: string, sink: string, only?: StepName): Table {
    const one = only ? sql`and stage = ${only.stage} and step = ${only.step}` : sql``;
    const rows = this.#db.all<{ part: string }>(sql`
      select entry.value -> 1 as part from ${runSteps}, json_each(result, '$.parts') as entry
      where run = ${run} ${one} and entry.value ->> 0 = ${sink} order by stage, step, entry.key`);
    return rows.map(({ part }) => JSON.parse(part) as Table[number]);
  }
}
