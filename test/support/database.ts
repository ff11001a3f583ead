import { readFileSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { drizzle } from "drizzle-orm/durable-sqlite";

/** A store's tables behind the interface of a Durable Object's storage, so that a test can say what time it is. */
export function database(store) {
  const sqlite = new DatabaseSync(":memory:", { enableForeignKeyConstraints: false });
  sqlite.exec(readFileSync(new URL(`../../drizzle/${store}/0000_initial.sql`, import.meta.url), "utf8"));
  const exec = (query, ...values) => {
    const rows = sqlite.prepare(query, { returnArrays: true }).all(...values);
    return { raw: () => ({ toArray: () => rows }) };
  };
  return drizzle({ sql: { exec } });
}
