import { foreignKey, index, integer, primaryKey, real, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { SQLiteColumn } from "drizzle-orm/sqlite-core";
import { userColumn } from "./sign-in.ts";

const role = () => text({ enum: ["viewer", "editor", "owner"] }).notNull();

export const workspaces = sqliteTable("workspaces", {
  id: text().primaryKey(),
  name: text().notNull(),
  createdAt: integer().notNull(),
});

export const members = sqliteTable(
  "members",
  {
    workspace: text()
      .notNull()
      .references(() => workspaces.id, { onDelete: "cascade" }),
    user: userColumn(),
    role: role(),
    joinedAt: integer().notNull(),
  },
  (table) => [primaryKey({ columns: [table.workspace, table.user] }), index("members_user").on(table.user)],
);

/** The pipeline that holds each webhook and notice, so that a stranger's guess at a URL never wakes an object. */
export const hookHomes = sqliteTable(
  "hook_homes",
  {
    id: text().primaryKey(),
    workspace: text()
      .notNull()
      .references(() => workspaces.id, { onDelete: "cascade" }),
    pipeline: text().notNull(),
  },
  (table) => [index("hook_homes_pipeline").on(table.workspace, table.pipeline)],
);

/** What a member hands out ends with their membership. */
const issuedByMember = (name: string, table: { workspace: SQLiteColumn; user: SQLiteColumn }) => [
  foreignKey({ columns: [table.workspace, table.user], foreignColumns: [members.workspace, members.user] }).onDelete(
    "cascade",
  ),
  index(`${name}_member`).on(table.workspace, table.user),
];

const token = () => ({
  id: text().primaryKey(),
  workspace: text().notNull(),
  user: text().notNull(),
  /** SHA-256 of the secret, which is never stored. */
  hash: text().notNull().unique(),
  role: role(),
  createdAt: integer().notNull(),
});

export const keys = sqliteTable(
  "keys",
  { ...token(), name: text().notNull(), prefix: text().notNull(), ceiling: real().notNull(), usedAt: integer() },
  (table) => issuedByMember("keys", table),
);

export const invitations = sqliteTable(
  "invitations",
  { ...token(), note: text().notNull(), expiresAt: integer().notNull(), acceptedBy: text() },
  (table) => issuedByMember("invitations", table),
);

/** An MCP client's OAuth grant. Its tokens are in KV, which may be stale, so every call checks that this row stands. */
export const connections = sqliteTable(
  "connections",
  {
    id: text().primaryKey(),
    workspace: text().notNull(),
    user: text().notNull(),
    role: role(),
    name: text().notNull(),
    host: text().notNull(),
    ceiling: real().notNull(),
    createdAt: integer().notNull(),
    usedAt: integer(),
  },
  (table) => issuedByMember("connections", table),
);
