import { eq, lte, sql } from "drizzle-orm";
import { sha256 } from "../storage/ids.ts";
import { attempts } from "../storage/tables/accounts/sign-in.ts";
import { accountsDb } from "./database.ts";

export interface Limit {
  /** What is counted. Only its hash is stored. */
  key: string;
  most: number;
  minutes: number;
}

/** Counts an attempt against each limit in turn. Gives the one that is exceeded, and the seconds to wait. Exact, as D1 counts atomically. */
export async function countAttempt(env: Env, limits: Limit[]): Promise<(Limit & { wait: number }) | undefined> {
  const db = accountsDb(env);
  const now = Date.now();
  for (const { key, most, minutes } of limits) {
    const [, [counted]] = await db.batch([
      db.delete(attempts).where(lte(attempts.endsAt, now)),
      db
        .insert(attempts)
        .values({ key: await sha256(key), count: 1, endsAt: now + minutes * 60_000 })
        .onConflictDoUpdate({ target: attempts.key, set: { count: sql`${attempts.count} + 1` } })
        .returning(),
    ]);
    if (counted && counted.count > most) return { key, most, minutes, wait: Math.ceil((counted.endsAt - now) / 1000) };
  }
  return undefined;
}

/** Takes back an attempt that turned out to be honest. */
export async function excuseAttempt(env: Env, limits: Limit[]): Promise<void> {
  for (const { key } of limits) {
    await accountsDb(env)
      .update(attempts)
      .set({ count: sql`${attempts.count} - 1` })
      .where(eq(attempts.key, await sha256(key)));
  }
}
