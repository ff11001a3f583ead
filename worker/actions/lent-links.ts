import { z } from "zod";
import { authorOf } from "../auth/caller.ts";
import { admit } from "../auth/credentials.ts";
import { signLink } from "../auth/links.ts";
import { Refusal } from "../pipeline/refusal.ts";
import type { Context, PublicContext } from "./action.ts";
import { authorShape } from "./shapes.ts";

const LASTS_SECONDS = 3600;

export const makerShape = z.object({ workspace: z.string(), author: authorShape, user: z.string() });

/** A link below `path` that lends one of the caller's powers, for an hour, to whoever holds it. */
export async function lendLink<Claims extends { purpose: string }>(
  path: string,
  claims: Claims,
  { env, origin, workspace, caller }: Context,
): Promise<{ url: string; expiresAt: number }> {
  const token = await signLink(
    env,
    { ...claims, workspace, author: authorOf(caller), user: caller.user },
    LASTS_SECONDS,
  );
  return { url: `${origin}${path}/${token}`, expiresAt: Date.now() + LASTS_SECONDS * 1000 };
}

/** A link does no more than its maker may do now (T1). */
export async function asMaker(
  { workspace, author, user }: z.output<typeof makerShape>,
  context: PublicContext,
): Promise<Context> {
  const { env } = context;
  const table = author.kind === "key" ? "keys" : author.id.startsWith("con_") ? "connections" : undefined;
  if (table && !(await env.DB.prepare(`select id from ${table} where id = ?`).bind(author.id).first())) {
    throw new Refusal(410, "expired", "The key or connection that made this link was revoked.");
  }
  return { ...context, workspace, caller: await admit(env, { ...author, user }, workspace) };
}
