import { and, desc, eq, gt, max, notExists, sql } from "drizzle-orm";
import { claims, replies } from "../../storage/tables/gate/replies.ts";
import type { Database } from "../host.ts";

/** The statements that run for every need, built once. */
export function statementsOf(db: Database) {
  const given = sql.placeholder;
  const unclaimed = notExists(
    db
      .select({ one: sql`1` })
      .from(claims)
      .where(and(eq(claims.reply, replies.id), eq(claims.account, given("account")))),
  );
  const fresh = and(eq(replies.key, given("key")), gt(replies.createdAt, given("since")), unclaimed);
  const all = () => db.select().from(replies);
  return {
    claimed: all()
      .where(
        eq(
          replies.id,
          db
            .select({ reply: claims.reply })
            .from(claims)
            .where(and(eq(claims.account, given("account")), eq(claims.slot, given("slot")))),
        ),
      )
      .prepare(),
    own: all()
      .where(and(fresh, eq(replies.owner, given("owner"))))
      .orderBy(desc(replies.reusable), desc(eq(replies.node, given("node"))), desc(replies.id))
      .limit(1)
      .prepare(),
    unused: all()
      .where(and(fresh, gt(replies.id, given("after")), eq(replies.reusable, true)))
      .orderBy(replies.id)
      .limit(1)
      .prepare(),
    newest: db
      .select({ id: max(replies.id) })
      .from(replies)
      .where(eq(replies.key, given("key")))
      .prepare(),
    claim: db
      .insert(claims)
      .values({ account: given("account"), slot: given("slot"), reply: given("reply") })
      .onConflictDoNothing()
      .prepare(),
  };
}
