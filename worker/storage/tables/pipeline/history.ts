import { integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Pipeline } from "../../../pipeline/document.ts";
import type { Mutation } from "../../../pipeline/mutations.ts";
import type { Problem } from "../../../pipeline/problems.ts";
import type { Author } from "../../../pipeline/protocol.ts";
import { json } from "../columns.ts";

/** One row: the pipeline as it is now. */
export const head = sqliteTable("head", {
  id: integer().primaryKey(),
  version: integer().notNull(),
  pipeline: json<Pipeline>().notNull(),
});

export const commits = sqliteTable("commits", {
  version: integer().primaryKey(),
  id: text().unique(),
  client: text(),
  author: json<Author>().notNull(),
  at: integer().notNull(),
  note: text(),
  mutations: json<Mutation[]>().notNull(),
  inverse: json<Mutation[]>().notNull(),
  problems: json<Problem[]>().notNull(),
});
