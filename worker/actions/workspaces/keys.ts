import { and, eq, gt } from "drizzle-orm";
import { z } from "zod";
import { atLeast } from "../../auth/caller.ts";
import { KEY_PREFIX } from "../../auth/credentials.ts";
import { accountsDb } from "../../auth/database.ts";
import { endAccess } from "../../auth/workspaces.ts";
import { notFound, Refusal } from "../../pipeline/refusal.ts";
import { newId, randomHex, sha256 } from "../../storage/ids.ts";
import { users } from "../../storage/tables/accounts/sign-in.ts";
import { keys } from "../../storage/tables/accounts/workspaces.ts";
import { action } from "../action.ts";
import { listOf } from "../shapes.ts";
import { managedBy } from "./managed.ts";
import { keyShape, roleShape, titleShape } from "./shapes.ts";

const MOST_KEYS = 500;

export const createKey = action({
  name: "create_key",
  summary: "Makes an API key, which is shown only this once",
  route: "POST W/keys",
  access: "editor",
  personOnly: true,
  input: z.object({
    name: titleShape,
    role: roleShape.default("editor").describe("Never above your own role"),
    ceiling: keyShape.shape.ceiling.nonnegative().default(5),
  }),
  output: keyShape.extend({ key: z.string() }),
  audit: (_input, { name, role, ceiling }) => `Made the ${role} key "${name}", with a ceiling of $${ceiling}`,
  async run({ name, role, ceiling }, { env, workspace, caller }) {
    if (!atLeast(caller.role, role))
      throw new Refusal(403, "forbidden", `A key's role cannot be above your own, which is ${caller.role}.`);
    const db = accountsDb(env);
    const key = KEY_PREFIX + randomHex(24);
    const shown = {
      id: newId("key"),
      name,
      prefix: key.slice(0, KEY_PREFIX.length + 4),
      role,
      ceiling,
      createdAt: Date.now(),
      usedAt: null,
    };
    // One transaction, so that the limit holds for requests that come at once.
    const tooMany = gt(db.$count(keys, eq(keys.workspace, workspace)), MOST_KEYS);
    const [, [undone]] = await db.batch([
      db.insert(keys).values({ ...shown, workspace, user: caller.user, hash: await sha256(key) }),
      db
        .delete(keys)
        .where(and(eq(keys.id, shown.id), tooMany))
        .returning({ id: keys.id }),
    ]);
    if (undone) throw new Refusal(409, "too_many", `A workspace may have ${MOST_KEYS} keys. Revoke one first.`);
    return { ...shown, createdBy: caller.name, key };
  },
});

export const listKeys = action({
  name: "list_keys",
  summary: "Lists your API keys in the workspace; an owner sees everyone's",
  route: "GET W/keys",
  access: "viewer",
  input: z.object({}),
  output: listOf(keyShape),
  async run(_input, context) {
    const { id, name, prefix, role, ceiling, createdAt, usedAt } = keys;
    const items = await accountsDb(context.env)
      .select({ id, name, prefix, role, ceiling, createdBy: users.name, createdAt, usedAt })
      .from(keys)
      .innerJoin(users, eq(users.id, keys.user))
      .where(managedBy(keys, context))
      .orderBy(createdAt);
    return { items };
  },
});

export const revokeKey = action({
  name: "revoke_key",
  summary: "Revokes one of your keys, at once; an owner may revoke anyone's",
  route: "DELETE W/keys/:key",
  access: "viewer",
  personOnly: true,
  input: z.object({ key: z.string().describe("The key's id") }),
  output: z.object({ name: z.string() }),
  audit: (_input, { name }) => `Revoked the key "${name}"`,
  async run({ key }, context) {
    const [revoked] = await accountsDb(context.env)
      .delete(keys)
      .where(and(managedBy(keys, context), eq(keys.id, key)))
      .returning({ name: keys.name });
    if (!revoked) throw notFound("key");
    await endAccess(context.env, context.workspace, { credential: key });
    return revoked;
  },
});
