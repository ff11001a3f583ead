import { integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Author } from "../../../pipeline/protocol.ts";
import { json } from "../columns.ts";

export const auditLog = sqliteTable("audit_log", {
  id: integer().primaryKey({ autoIncrement: true }),
  at: integer().notNull(),
  author: json<Author>().notNull(),
  action: text().notNull(),
  detail: text().notNull(),
});
