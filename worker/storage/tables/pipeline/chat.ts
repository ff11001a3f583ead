import { integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Turn } from "../../../pipeline/turn.ts";

export const turns = sqliteTable("turns", {
  place: integer().primaryKey({ autoIncrement: true }),
  id: text().notNull().unique(),
  turn: text({ mode: "json" }).$type<Turn>().notNull(),
});
