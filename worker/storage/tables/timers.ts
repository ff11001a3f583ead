import { integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

export const timers = sqliteTable(
  "timers",
  { part: text().notNull(), key: text().notNull(), at: integer().notNull() },
  (table) => [primaryKey({ columns: [table.part, table.key] })],
);
