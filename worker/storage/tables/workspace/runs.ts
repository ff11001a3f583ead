import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { RunSummary } from "../../../actions/runs/shapes.ts";
import { json } from "../columns.ts";

/** What lists of runs show. Each run's pipeline object is the authority. */
export const runIndex = sqliteTable(
  "run_index",
  {
    id: text().primaryKey(),
    pipeline: text().notNull(),
    status: text().notNull(),
    createdAt: integer().notNull(),
    revision: integer().notNull(),
    summary: json<RunSummary>().notNull(),
  },
  (table) => [index("run_index_by_time").on(table.createdAt)],
);
