import { integer, primaryKey, real, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { AccountUsage, Capability, SpendKind, Tally } from "../../../models/contract.ts";
import type { Price, Provider } from "../../../models/endpoint.ts";
import { json } from "../columns.ts";

export const endpoints = sqliteTable("endpoints", {
  name: text().primaryKey(),
  provider: text().$type<Provider>().notNull(),
  baseUrl: text().notNull(),
  model: text().notNull(),
  sealedKey: text(),
  capabilities: json<Capability[]>().notNull(),
  maxConcurrency: integer(),
  timeoutSeconds: integer().notNull(),
  /** The price that an owner set, and the model that it was set for. */
  ownerPrice: json<{ model: string; price: Price }>(),
  updatedAt: integer().notNull(),
});

/** Every gate that the workspace has used. One outlives its endpoint, as its cached replies do. */
export const gates = sqliteTable("gates", {
  id: text().primaryKey(),
  lastCharge: integer().notNull().default(0),
});

/** A run's or a preview's budget, and what it has used. */
export const accounts = sqliteTable("accounts", {
  id: text().primaryKey(),
  budget: real().notNull(),
  state: text().$type<"open" | "stopped" | "closed">().notNull(),
  gates: json<string[]>().notNull(),
  usage: json<AccountUsage>().notNull(),
  /** When the record is dropped; null while its run may go on. */
  expiresAt: integer(),
});

/** Dollars reserved for calls under way. */
export const holds = sqliteTable(
  "holds",
  {
    holder: text().notNull(),
    account: text().notNull(),
    amount: real().notNull(),
    /** Null for a gate, which gives up its own holds even after a crash. */
    expiresAt: integer(),
  },
  (table) => [primaryKey({ columns: [table.holder, table.account] })],
);

export const dailyUsage = sqliteTable(
  "daily_usage",
  {
    day: text().notNull(),
    endpoint: text().notNull(),
    kind: text().$type<SpendKind>().notNull(),
    /** What the tally counts for against the monthly cap. */
    weight: real().notNull(),
    tally: json<Tally>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.day, table.endpoint, table.kind] })],
);
