import { index, integer, primaryKey, real, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";

/** Every answer that was paid for, and every failure of a row's call. Only the `reusable` ones are the cache. */
export const replies = sqliteTable(
  "replies",
  {
    id: integer().primaryKey(),
    key: text().notNull(),
    /** The node and row that had it last. */
    node: text().notNull(),
    owner: text().notNull(),
    /** The account that paid. */
    account: text().notNull(),
    reusable: integer({ mode: "boolean" }).notNull(),
    createdAt: integer().notNull(),
    inputTokens: integer().notNull(),
    outputTokens: integer().notNull(),
    cost: real(),
    milliseconds: integer().notNull(),
    /** JSON. */
    answer: text().notNull(),
  },
  (table) => [index("replies_by_key").on(table.key), index("replies_by_owner").on(table.key, table.owner)],
);

/** Which reply met which need of an account that is still open. */
export const claims = sqliteTable(
  "claims",
  {
    account: text().notNull(),
    slot: text().notNull(),
    reply: integer()
      .notNull()
      .references(() => replies.id, { onDelete: "cascade" }),
  },
  (table) => [
    primaryKey({ columns: [table.account, table.slot] }),
    uniqueIndex("claims_by_reply").on(table.reply, table.account),
  ],
);
