import { integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { ImportJob } from "../../datasets/import-job.ts";
import { json } from "../columns.ts";

export const imports = sqliteTable("imports", {
  id: text().primaryKey(),
  createdAt: integer().notNull(),
  job: json<ImportJob>().notNull(),
});

/** The parts that have arrived. */
export const importParts = sqliteTable(
  "import_parts",
  { import: text().notNull(), part: integer().notNull() },
  (table) => [primaryKey({ columns: [table.import, table.part] })],
);
