import { and, asc, eq, gt } from "drizzle-orm";
import { addSample } from "../objects/sample.ts";
import { pipelineOf, workspaceOf } from "../objects/stubs.ts";
import type { Author } from "../pipeline/protocol.ts";
import { notFound, Refusal } from "../pipeline/refusal.ts";
import { newId } from "../storage/ids.ts";
import { logError } from "../storage/log.ts";
import { hookHomes, members, workspaces } from "../storage/tables/accounts/workspaces.ts";
import { accountsDb } from "./database.ts";

const MOST_OWNED = 100;

/** A user's workspaces, in the order that they joined them. */
export const workspacesOf = (env: Env, user: string) =>
  accountsDb(env)
    .select({ id: workspaces.id, name: workspaces.name, role: members.role })
    .from(members)
    .innerJoin(workspaces, eq(workspaces.id, members.workspace))
    .where(eq(members.user, user))
    .orderBy(asc(members.joinedAt));

export async function workspaceName(env: Env, id: string): Promise<string> {
  const [workspace] = await accountsDb(env).select().from(workspaces).where(eq(workspaces.id, id));
  if (!workspace) throw notFound("workspace");
  return workspace.name;
}

/** Makes a workspace that the person owns, with the sample pipeline in it. Returns its id. */
export async function createWorkspace(env: Env, owner: Author, name: string): Promise<string> {
  const db = accountsDb(env);
  const [id, now] = [newId("ws"), Date.now()];
  const tooMany = gt(db.$count(members, and(eq(members.user, owner.id), eq(members.role, "owner"))), MOST_OWNED);
  const [, , [undone]] = await db.batch([
    db.insert(workspaces).values({ id, name, createdAt: now }),
    db.insert(members).values({ workspace: id, user: owner.id, role: "owner", joinedAt: now }),
    db
      .delete(workspaces)
      .where(and(eq(workspaces.id, id), tooMany))
      .returning({ id: workspaces.id }),
  ]);
  if (undone) throw new Refusal(409, "too_many", `An account may own ${MOST_OWNED} workspaces. Delete one first.`);
  // The workspace is usable without its sample, so a failure here must not fail a sign-up.
  await addSample(env, id, owner).catch((error: unknown) => logError("sample_failed", error, { workspace: id }));
  return id;
}

/** T1: ends what does not ask `admit` again, namely open sockets and the webhooks and notices whose secret they hold. */
export async function endAccess(
  env: Env,
  workspace: string,
  who: { user: string } | { credential: string },
): Promise<void> {
  await workspaceOf(env, workspace).pipelines.evict(who);
  const homes = await accountsDb(env)
    .selectDistinct({ pipeline: hookHomes.pipeline })
    .from(hookHomes)
    .where(eq(hookHomes.workspace, workspace));
  await Promise.all(homes.map(({ pipeline }) => pipelineOf(env, workspace, pipeline).triggers.suspendHeldBy(who)));
}

/** Closes a user's sockets in every workspace: all of them, or those of one sign-in. */
export async function evictEverywhere(env: Env, user: string, session?: string): Promise<void> {
  for (const { id } of await workspacesOf(env, user))
    await workspaceOf(env, id).pipelines.evict(session ? { credential: session } : { user });
}
