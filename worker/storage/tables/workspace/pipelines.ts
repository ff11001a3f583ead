import { integer, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** What the list of pipelines shows. Each pipeline's own object is the authority. */
export const pipelines = sqliteTable("pipelines", {
  id: text().primaryKey(),
  name: text().notNull(),
  version: integer().notNull(),
  nodes: integer().notNull(),
  createdAt: integer().notNull(),
  updatedAt: integer().notNull(),
  updatedBy: text().notNull(),
  /** Counts the sockets opened since the pipeline was last seen to have none. */
  watchers: integer().notNull().default(0),
});
