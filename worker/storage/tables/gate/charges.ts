import { integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Charge } from "../../../models/gate/protocol.ts";

/** What the workspace has not yet confirmed. Ids only grow, so it can tell a charge that it has seen. */
export const charges = sqliteTable("charges", {
  id: integer().primaryKey({ autoIncrement: true }),
  charge: text({ mode: "json" }).$type<Charge>().notNull(),
});
