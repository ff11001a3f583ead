import { z } from "zod";
import { estimateRun } from "../actions/models/estimate.ts";
import { perform } from "../actions/perform.ts";
import { cancelRun, pauseRun, resumeRun } from "../actions/runs/control-run.ts";
import { getRunRows } from "../actions/runs/get-rows.ts";
import { getRun as readRun } from "../actions/runs/get-runs.ts";
import type { Run } from "../actions/runs/shapes.ts";
import { retryRun, startRun } from "../actions/runs/start-run.ts";
import { lines } from "./text/data.ts";
import { describeRun, isGoing, type Excerpt } from "./text/results.ts";
import { pageUrl, pipelineId, tool, type ToolContext } from "./tool.ts";

/** MCP clients commonly give a call a minute. */
const WAIT_MS = 40_000;
const MOST_EXCERPTS = 8;

const budget = z.number().min(0).optional().describe("Dollars; the run pauses there. 5 by default.");
const runId = z.string().describe("A run's id.");

function excerptsOf(run: Run, context: ToolContext): Promise<Excerpt[]> {
  const nodes = Object.entries(run.nodes);
  const wanted = [
    ...run.outputs.map((node) => ({ title: `Rows of ${node}`, node, rows: "output" as const, limit: 10 })),
    ...nodes
      .filter(([, { failed }]) => failed > 0)
      .map(([node]) => ({ title: `Failed at ${node}`, node, rows: "failed" as const, limit: 2 })),
    ...nodes
      .filter(([, { dropped }]) => dropped > 0)
      .map(([node]) => ({ title: `Dropped at ${node}`, node, rows: "dropped" as const, limit: 1 })),
  ];
  return Promise.all(
    wanted.slice(0, MOST_EXCERPTS).map(async ({ title, ...which }) => ({
      title,
      items: (await perform(getRunRows, { run: run.id, ...which }, context)).items,
    })),
  );
}

/** Waits a while for the run to stop, then tells how it stands. */
async function follow(run: Run, context: ToolContext): Promise<string> {
  for (let waited = 0; isGoing(run) && waited < WAIT_MS && !context.chat?.signal.aborted;) {
    const pause = Math.min(1000, 15 + waited / 5);
    await scheduler.wait(pause);
    waited += pause;
    run = await perform(readRun, { run: run.id }, context);
  }
  const excerpts = isGoing(run) ? [] : await excerptsOf(run, context);
  return lines(describeRun(run, excerpts), `Rows and downloads: ${pageUrl(context, `runs/${run.id}`)}`);
}

const startInput = z.object({
  pipeline: pipelineId,
  limit: z.int().min(1).optional().describe("Only the first rows of each source."),
  budget,
});

export async function startAndWait(input: z.output<typeof startInput>, context: ToolContext): Promise<string> {
  const { pipeline, limit } = input;
  if (context.chat) {
    const { calls, cost, nodes } = await perform(estimateRun, { pipeline, limit }, context);
    if (Object.keys(nodes).length > 0 && (cost !== 0 || Object.values(nodes).some(({ sampled }) => sampled === 0))) {
      await context.chat.askToRun({ state: "asked", limit, calls, cost });
      const price = cost === null ? "at an unknown price" : `about $${cost.toFixed(2)}`;
      return `Not started: it costs money (${calls} model calls, ${price}). The user now has a button to approve it. Tell them so, and end your turn.`;
    }
  }
  return follow(await perform(startRun, input, context), context);
}

export const runPipeline = tool({
  name: "run_pipeline",
  title: "Run the pipeline",
  description:
    "Runs a pipeline durably on all its rows. Waits up to 40 s, then returns the status, counts, cost and first rows.",
  effect: "write",
  input: startInput,
  run: startAndWait,
});

export const getRun = tool({
  name: "get_run",
  title: "Follow a run",
  description: "Waits up to 40 s for a run to end, and returns what run_pipeline does.",
  effect: "read",
  input: z.object({ run: runId }),
  run: async (input, context) => follow(await perform(readRun, input, context), context),
});

export const controlRun = tool({
  name: "control_run",
  title: "Pause, resume, cancel or retry a run",
  description: "Pauses, resumes or cancels a run. `retry` starts a new run that pays only for failed or changed calls.",
  effect: "replace",
  input: z.object({ run: runId, action: z.enum(["pause", "resume", "cancel", "retry"]), budget }),
  async run({ action, ...input }, context) {
    const acts = {
      pause: () => perform(pauseRun, input, context),
      resume: () => perform(resumeRun, input, context),
      cancel: () => perform(cancelRun, input, context),
      retry: () => perform(retryRun, input, context),
    };
    return follow(await acts[action](), context);
  },
});
