import { integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Row } from "../../../fields/values.ts";
import type { Author } from "../../../pipeline/protocol.ts";
import { json } from "../columns.ts";

export const reviews = sqliteTable(
  "reviews",
  {
    run: text().notNull(),
    node: text().notNull(),
    /** The row's id. */
    id: text().notNull(),
    verdict: text({ enum: ["accepted", "corrected", "rejected"] }).notNull(),
    /** The row as corrected. */
    row: json<Row>(),
    author: json<Author>().notNull(),
    at: integer().notNull(),
  },
  (table) => [primaryKey({ columns: [table.run, table.node, table.id] })],
);
