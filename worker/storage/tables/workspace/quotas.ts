import { integer, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** Runs that are going or waiting to, in the order that they first asked. */
export const runSlots = sqliteTable("run_slots", {
  place: integer().primaryKey({ autoIncrement: true }),
  run: text().notNull().unique(),
  askedAt: integer().notNull(),
});
