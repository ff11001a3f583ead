import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";

// The first four tables have the columns that better-auth expects.

const time = () => integer({ mode: "timestamp_ms" });

const record = () => ({ id: text().primaryKey(), createdAt: time().notNull(), updatedAt: time().notNull() });

export const users = sqliteTable("users", {
  ...record(),
  name: text().notNull(),
  email: text().notNull().unique(),
  emailVerified: integer({ mode: "boolean" }).notNull().default(false),
  image: text(),
});

export const userColumn = () =>
  text()
    .notNull()
    .references(() => users.id, { onDelete: "cascade" });

export const sessions = sqliteTable(
  "sessions",
  {
    ...record(),
    userId: userColumn(),
    token: text().notNull().unique(),
    expiresAt: time().notNull(),
    ipAddress: text(),
    userAgent: text(),
  },
  (table) => [index("sessions_user").on(table.userId)],
);

/** One way for a user to sign in: a password, or GitHub. */
export const accounts = sqliteTable(
  "accounts",
  {
    ...record(),
    userId: userColumn(),
    accountId: text().notNull(),
    providerId: text().notNull(),
    accessToken: text(),
    refreshToken: text(),
    idToken: text(),
    accessTokenExpiresAt: time(),
    refreshTokenExpiresAt: time(),
    scope: text(),
    password: text(),
  },
  (table) => [
    index("accounts_user").on(table.userId),
    index("accounts_provider").on(table.providerId, table.accountId),
  ],
);

export const verifications = sqliteTable(
  "verifications",
  { ...record(), identifier: text().notNull(), value: text().notNull(), expiresAt: time().notNull() },
  (table) => [index("verifications_identifier").on(table.identifier)],
);

/** Attempts counted against a rate limit, until its window ends. */
export const attempts = sqliteTable(
  "attempts",
  { key: text().primaryKey(), count: integer().notNull(), endsAt: integer().notNull() },
  (table) => [index("attempts_end").on(table.endsAt)],
);
