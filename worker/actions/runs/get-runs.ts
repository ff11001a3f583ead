import { z } from "zod";
import { pipelineOf, workspaceOf } from "../../objects/stubs.ts";
import { runsHolding } from "../../runs/locate.ts";
import { action } from "../action.ts";
import { inPipeline } from "../pipelines/shapes.ts";
import { listOf } from "../shapes.ts";
import { inRun } from "./inputs.ts";
import { runShape, runSummaryShape, statusShape } from "./shapes.ts";

const paging = z.object({
  limit: z.int().min(1).max(200).default(50),
  before: z.int().optional().describe("For the next page: the `createdAt` of the last run of this one."),
  status: statusShape.optional(),
});

export type RunFilter = z.output<typeof paging> & { pipeline?: string };

export const getRun = action({
  name: "get_run",
  summary: "A run's status, with the counts, spend and time left of each node.",
  route: "GET W/runs/:run",
  access: "viewer",
  input: inRun,
  output: runShape,
  run: async ({ run }, { env, workspace }) => (await runsHolding(env, workspace, run)).get(run),
});

export const listRuns = action({
  name: "list_runs",
  summary: "The workspace's runs, the newest first.",
  route: "GET W/runs",
  access: "viewer",
  input: paging,
  output: listOf(runSummaryShape),
  run: async (filter, { env, workspace }) => ({ items: await workspaceOf(env, workspace).runs.list(filter) }),
});

export const listPipelineRuns = action({
  name: "list_pipeline_runs",
  summary: "A pipeline's runs, the newest first.",
  route: "GET W/pipelines/:pipeline/runs",
  access: "viewer",
  input: inPipeline.extend(paging.shape),
  output: listOf(runSummaryShape),
  run: async ({ pipeline, ...filter }, { env, workspace }) => ({
    items: await pipelineOf(env, workspace, pipeline).runs.list(filter),
  }),
});
