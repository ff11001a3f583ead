import { z } from "zod";
import { workspaceOf } from "../../objects/stubs.ts";
import { action } from "../action.ts";
import { authorShape, listOf } from "../shapes.ts";

export const readAudit = action({
  name: "read_audit_log",
  summary: "Lists who did what in the workspace, newest first",
  route: "GET W/audit",
  access: "owner",
  input: z.object({
    before: z.int().optional().describe("The id of the last entry of the page before"),
    limit: z.int().min(1).max(1000).default(100),
  }),
  output: listOf(
    z.object({ id: z.number(), at: z.number(), author: authorShape, action: z.string(), detail: z.string() }),
  ),
  run: async (page, { env, workspace }) => ({ items: await workspaceOf(env, workspace).audit.list(page) }),
});

export const getQuotas = action({
  name: "get_quotas",
  summary: "Gives the bytes stored and the runs going, each against its limit",
  route: "GET W/quotas",
  access: "viewer",
  input: z.object({}),
  output: z.object({
    storage: z.object({ used: z.number(), limit: z.number() }),
    runs: z.object({ used: z.number(), waiting: z.number(), limit: z.number() }),
  }),
  run: (_input, { env, workspace }) => workspaceOf(env, workspace).quotas.status(),
});
