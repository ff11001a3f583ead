import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { RunRecord } from "../../../runs/record.ts";
import { json } from "../columns.ts";

export const runs = sqliteTable(
  "runs",
  {
    id: text().primaryKey(),
    status: text().notNull(),
    createdAt: integer().notNull(),
    record: json<RunRecord>().notNull(),
  },
  (table) => [index("runs_by_time").on(table.createdAt), index("runs_by_status").on(table.status, table.createdAt)],
);

/** Each step's `StepResult`. A Workflow forgets its own after a week, and a paused run outlasts its instance. */
export const runSteps = sqliteTable(
  "run_steps",
  { run: text().notNull(), stage: integer().notNull(), step: integer().notNull(), result: text().notNull() },
  (table) => [primaryKey({ columns: [table.run, table.stage, table.step] })],
);
