import { z } from "zod";
import { perform } from "../actions/perform.ts";
import { getPipeline } from "../actions/pipelines/get-pipeline.ts";
import { previewPipeline as preview } from "../actions/runs/preview-pipeline.ts";
import { atLeast } from "../auth/caller.ts";
import { nodeOf } from "../pipeline/document.ts";
import { lines } from "./text/data.ts";
import { describeProblems } from "./text/pipeline.ts";
import { describePreview } from "./text/results.ts";
import { pipelineId, tool, type ToolContext } from "./tool.ts";

const input = z.object({
  pipeline: pipelineId,
  node: z.string().optional().describe("Stop at this node, and show its rows."),
  rows: z.int().min(1).max(1000).optional().describe("Rows to take from each source; 10 by default."),
});

export async function showPreview({ pipeline, node, rows = 10 }: z.output<typeof input>, context: ToolContext) {
  const models = atLeast(context.caller.role, "editor") ? "call" : "cached";
  const nodes = node === undefined ? undefined : [node];
  const [result, state] = await Promise.all([
    perform(preview, { pipeline, nodes, rows, show: 10, models }, context),
    perform(getPipeline, { pipeline }, context),
  ]);
  const feeding = new Set(state.edges.map(({ from }) => nodeOf(from)));
  const ends = state.nodes.map(({ id }) => id).filter((id) => !feeding.has(id));
  return lines(describePreview(result, nodes ?? ends, nodes ? 10 : 3), describeProblems(result.problems, 1500));
}

export const previewPipeline = tool({
  name: "preview_pipeline",
  title: "Preview the pipeline",
  description:
    "Tries a pipeline on its first rows, with at most 20 model calls a node, which a run reuses. Returns counts, and sample output, dropped and failed rows.",
  effect: "read",
  input,
  run: showPreview,
});
