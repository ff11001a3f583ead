import { eq } from "drizzle-orm";
import { z } from "zod";
import { atLeast } from "../../auth/caller.ts";
import { KEY_PREFIX } from "../../auth/credentials.ts";
import { accountsDb } from "../../auth/database.ts";
import { Refusal } from "../../pipeline/refusal.ts";
import { newId, randomHex, sha256 } from "../../storage/ids.ts";
import { keys } from "../../storage/tables/accounts/workspaces.ts";
import { action } from "../action.ts";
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
    if ((await db.$count(keys, eq(keys.workspace, workspace))) >= MOST_KEYS) {
      throw new Refusal(409, "too_many", `A workspace may have ${MOST_KEYS} keys. Revoke one first.`);
    }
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
    await db.insert(keys).values({ ...shown, workspace, user: caller.user, hash: await sha256(key) });
    return { ...shown, createdBy: caller.name, key };
  },
});
