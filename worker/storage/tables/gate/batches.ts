import { index, integer, real, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { ModelRequest } from "../../../models/contract.ts";
import type { Asker, Need } from "../../../models/gate/protocol.ts";
import { json } from "../columns.ts";

/** The Message Batch requests of one account to one endpoint. */
export const batchers = sqliteTable("batchers", {
  /** The account and the endpoint's name. */
  id: text().primaryKey(),
  account: text().notNull(),
  asker: json<Asker>().notNull(),
  /** Why its requests cannot be sent or fetched, until a row has been told. */
  fault: text(),
  failingSince: integer(),
  cancelled: integer({ mode: "boolean" }).notNull().default(false),
});

export const batchRequests = sqliteTable(
  "batch_requests",
  {
    id: integer().primaryKey({ autoIncrement: true }),
    batcher: text().notNull(),
    slot: text().notNull(),
    /** The provider's id of its batch; null until it is sent. */
    batch: text(),
    tries: integer().notNull().default(0),
    reserved: real().notNull(),
    createdAt: integer().notNull(),
    need: json<Need>().notNull(),
    request: json<ModelRequest>().notNull(),
  },
  (table) => [
    uniqueIndex("batch_requests_by_slot").on(table.batcher, table.slot),
    index("batch_requests_by_batch").on(table.batcher, table.batch),
  ],
);
