import { index, integer, primaryKey, real, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { json } from "../columns.ts";

const flag = () => integer({ mode: "boolean" });

/** Who was shown a secret. */
export interface Holder {
  user: string;
  credential: string;
}

/** Webhooks and notices. */
export const hooks = sqliteTable("hooks", {
  id: text().primaryKey(),
  kind: text({ enum: ["webhook", "notice"] }).notNull(),
  settings: json<object>().notNull(),
  enabled: flag().notNull(),
  /** Sealed. Null once its holder has lost access. */
  secret: text(),
  holder: json<Holder>().notNull(),
  oldSecret: text(),
  oldSecretUntil: integer(),
  oldHolder: json<Holder>(),
  /** Download links that were made before this time have been withdrawn. */
  linksFrom: integer().notNull().default(0),
  createdBy: text().notNull(),
  createdAt: integer().notNull(),
});

const hook = () =>
  text()
    .notNull()
    .references(() => hooks.id, { onDelete: "cascade" });

/** The run that each post to a webhook was given, by the sender's id for it. */
export const posts = sqliteTable(
  "posts",
  { webhook: hook(), id: text().notNull(), run: text().notNull(), started: flag().notNull(), at: integer().notNull() },
  (table) => [primaryKey({ columns: [table.webhook, table.id] }), index("posts_time").on(table.webhook, table.at)],
);

export const schedules = sqliteTable("schedules", {
  id: text().primaryKey(),
  name: text().notNull(),
  cron: text().notNull(),
  timeZone: text().notNull(),
  refresh: flag().notNull(),
  budget: real().notNull(),
  enabled: flag().notNull(),
  createdBy: text().notNull(),
  createdAt: integer().notNull(),
  nextAt: integer(),
  /** The id kept for the run that is due next, so that a timer that fires twice starts one run. */
  nextRun: text().notNull(),
  /** Failed tries at starting that run. */
  tries: integer().notNull(),
  last: json<{ at: number; run?: string; error?: string }>(),
});

export interface Attempt {
  at: number;
  status?: number;
  error?: string;
}

export const deliveries = sqliteTable("deliveries", {
  place: integer().primaryKey({ autoIncrement: true }),
  id: text().notNull().unique(),
  notice: hook(),
  type: text().notNull(),
  run: text(),
  /** What the notice says of the run, as it was when it stopped. */
  facts: json<Record<string, unknown> & { outputs?: string[] }>().notNull(),
  state: text({ enum: ["pending", "delivered", "failed"] }).notNull(),
  attempts: json<Attempt[]>().notNull(),
  createdAt: integer().notNull(),
  nextAt: integer(),
});
