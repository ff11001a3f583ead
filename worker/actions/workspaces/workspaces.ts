import { eq } from "drizzle-orm";
import { z } from "zod";
import { authorOf } from "../../auth/caller.ts";
import { lesserRole } from "../../auth/credentials.ts";
import { accountsDb } from "../../auth/database.ts";
import { createWorkspace, workspaceName, workspacesOf } from "../../auth/workspaces.ts";
import { workspaceOf } from "../../objects/stubs.ts";
import { Refusal } from "../../pipeline/refusal.ts";
import { log } from "../../storage/log.ts";
import { workspaces } from "../../storage/tables/accounts/workspaces.ts";
import { action } from "../action.ts";
import { done, listOf } from "../shapes.ts";
import { titleShape, workspaceShape } from "./shapes.ts";

export const listWorkspaces = action({
  name: "list_workspaces",
  summary: "Lists your workspaces, or the one that a key reaches",
  route: "GET /api/workspaces",
  access: "account",
  input: z.object({}),
  output: listOf(workspaceShape),
  async run(_input, { env, credential: { user, grant } }) {
    const items = await workspacesOf(env, user);
    if (!grant) return { items };
    const reached = items.filter(({ id }) => id === grant.workspace);
    return { items: reached.map(({ id, name, role }) => ({ id, name, role: lesserRole(role, grant.role) })) };
  },
});

export const addWorkspace = action({
  name: "create_workspace",
  summary: "Makes a workspace that you own",
  route: "POST /api/workspaces",
  access: "account",
  personOnly: true,
  input: z.object({ name: titleShape }),
  output: workspaceShape,
  async run({ name }, { env, credential }) {
    return { id: await createWorkspace(env, authorOf(credential), name), name, role: "owner" as const };
  },
});

export const getWorkspace = action({
  name: "get_workspace",
  summary: "Gives a workspace's name and your role in it",
  route: "GET W",
  access: "viewer",
  input: z.object({}),
  output: workspaceShape,
  run: async (_input, { env, workspace, caller }) => ({
    id: workspace,
    name: await workspaceName(env, workspace),
    role: caller.role,
  }),
});

export const renameWorkspace = action({
  name: "rename_workspace",
  summary: "Renames a workspace",
  route: "PATCH W",
  access: "owner",
  input: z.object({ name: titleShape }),
  output: workspaceShape,
  audit: ({ name }) => `Renamed the workspace to "${name}"`,
  async run({ name }, { env, workspace, caller }) {
    await accountsDb(env).update(workspaces).set({ name }).where(eq(workspaces.id, workspace));
    return { id: workspace, name, role: caller.role };
  },
});

export const deleteWorkspace = action({
  name: "delete_workspace",
  summary: "Deletes a workspace for good, with its pipelines, runs, datasets, files, model endpoints and keys",
  route: "DELETE W",
  access: "owner",
  personOnly: true,
  input: z.object({ confirm: z.string().describe("The workspace's name") }),
  output: done,
  async run({ confirm }, { env, workspace, caller }) {
    if (confirm !== (await workspaceName(env, workspace))) {
      throw new Refusal(422, "not_confirmed", "To delete a workspace, give its exact name as `confirm`.");
    }
    // The contents go first, so that a failure leaves a workspace that can be deleted again.
    // A request each: a pipeline calls its workspace back, and Cloudflare would count each turn of a loop there as a level deeper.
    const { pipelines } = workspaceOf(env, workspace);
    for (const { id } of await pipelines.list()) await pipelines.remove(id);
    await env.WORKSPACE.getByName(workspace).destroy();
    await accountsDb(env).delete(workspaces).where(eq(workspaces.id, workspace));
    await workspaceOf(env, workspace).quotas.sweepLater();
    log("workspace_deleted", { workspace, user: caller.user });
    return { ok: true as const };
  },
});
