import { z } from "zod";
import { lesserRole } from "../../auth/credentials.ts";
import { workspacesOf } from "../../auth/workspaces.ts";
import { action } from "../action.ts";
import { listOf } from "../shapes.ts";
import { workspaceShape } from "./shapes.ts";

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
