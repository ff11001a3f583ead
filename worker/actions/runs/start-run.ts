import { z } from "zod";
import { authorOf } from "../../auth/caller.ts";
import { pipelineOf } from "../../objects/stubs.ts";
import { runsHolding } from "../../runs/locate.ts";
import { action } from "../action.ts";
import { inPipeline } from "../pipelines/shapes.ts";
import { allowedBudget, budgetShape, inRun } from "./inputs.ts";
import { runShape } from "./shapes.ts";

export const startRun = action({
  name: "start_run",
  summary: "Runs the pipeline. Refused with 422 and its problems if it cannot run.",
  route: "POST W/pipelines/:pipeline/runs",
  access: "editor",
  input: inPipeline.extend({
    budget: budgetShape.optional(),
    limit: z
      .int()
      .min(1)
      .optional()
      .describe("Takes the first rows of each source. No output then writes to its `dataset`."),
    version: z.int().min(1).optional().describe("By default the current one."),
    bypassCache: z.boolean().optional().describe("Makes every model call afresh."),
  }),
  output: runShape,
  audit: ({ pipeline }, { id }) => `${id} of ${pipeline}`,
  run: ({ pipeline, budget, ...options }, { env, workspace, caller }) =>
    pipelineOf(env, workspace, pipeline).runs.start({
      ...options,
      author: authorOf(caller),
      budget: allowedBudget(caller, budget),
    }),
});

export const retryRun = action({
  name: "retry_run",
  summary: "Runs the current version on the same rows, paying only for the calls that failed or changed.",
  route: "POST W/runs/:run/retry",
  access: "editor",
  input: inRun.extend({ budget: budgetShape.optional() }),
  output: runShape,
  audit: ({ run }, { id }) => `${id}, after ${run}`,
  async run({ run, budget }, { env, workspace, caller }) {
    const runs = await runsHolding(env, workspace, run);
    return runs.retry(run, { author: authorOf(caller), budget: allowedBudget(caller, budget) });
  },
});
