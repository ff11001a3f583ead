import { asc, eq } from "drizzle-orm";
import { workspaceOf } from "../objects/stubs.ts";
import type { Author } from "../pipeline/protocol.ts";
import { newId } from "../storage/ids.ts";
import { logError } from "../storage/log.ts";
import { members, workspaces } from "../storage/tables/accounts/workspaces.ts";
import { accountsDb } from "./database.ts";

/** A user's workspaces, in the order that they joined them. */
export const workspacesOf = (env: Env, user: string) =>
  accountsDb(env)
    .select({ id: workspaces.id, name: workspaces.name, role: members.role })
    .from(members)
    .innerJoin(workspaces, eq(workspaces.id, members.workspace))
    .where(eq(members.user, user))
    .orderBy(asc(members.joinedAt));

/** Makes a workspace that the person owns, with the sample pipeline in it. Returns its id. */
export async function createWorkspace(env: Env, owner: Author, name: string): Promise<string> {
  const db = accountsDb(env);
  const [id, now] = [newId("ws"), Date.now()];
  await db.batch([
    db.insert(workspaces).values({ id, name, createdAt: now }),
    db.insert(members).values({ workspace: id, user: owner.id, role: "owner", joinedAt: now }),
  ]);
  // The workspace is usable without its sample, so a failure here must not fail a sign-up.
  await workspaceOf(env, id)
    .pipelines.addSample(owner)
    .catch((error: unknown) => logError("sample_failed", error, { workspace: id }));
  return id;
}

/** Closes a user's sockets in every workspace. */
export async function evictEverywhere(env: Env, user: string): Promise<void> {
  for (const { id } of await workspacesOf(env, user)) await workspaceOf(env, id).pipelines.evict({ user });
}
