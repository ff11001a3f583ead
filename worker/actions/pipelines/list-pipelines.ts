import { z } from "zod";
import { workspaceOf } from "../../objects/stubs.ts";
import { action } from "../action.ts";
import { listOf } from "../shapes.ts";

export const listPipelines = action({
  name: "list_pipelines",
  summary: "The workspace's pipelines, last edited first.",
  route: "GET W/pipelines",
  access: "viewer",
  input: z.object({}),
  output: listOf(
    z.object({
      id: z.string(),
      name: z.string(),
      version: z.int(),
      nodes: z.int(),
      createdAt: z.int(),
      updatedAt: z.int(),
      updatedBy: z.string(),
    }),
  ),
  run: async (_input, { env, workspace }) => ({ items: await workspaceOf(env, workspace).pipelines.list() }),
});
