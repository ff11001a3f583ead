import { z } from "zod";
import { DEFAULT_BUDGET } from "../../models/contract.ts";
import { workspaceOf } from "../../objects/stubs.ts";
import { upstreamOf } from "../../pipeline/document.ts";
import { action } from "../action.ts";
import { perform } from "../perform.ts";
import { editorOf } from "../pipelines/editor.ts";
import { inPipeline } from "../pipelines/shapes.ts";
import { allowedBudget } from "../runs/inputs.ts";
import { previewPipeline } from "../runs/preview-pipeline.ts";
import { forecast } from "./forecast.ts";
import { estimateShape } from "./shapes.ts";
import { PARTIAL_SUMMARY } from "../../operators/model/summarize.ts";

/** Enough that some get through a strict filter. The model calls stay at a preview's 20 a node. */
const SAMPLE_ROWS = 200;

export const estimateRun = action({
  name: "estimate_run",
  summary: "Estimates a run's model calls, tokens, cost and time from a preview, whose calls the run reuses",
  route: "POST W/pipelines/:pipeline/estimate",
  access: "viewer",
  input: inPipeline.extend({
    limit: z.int().min(1).optional().describe("For a run of the first rows of each source."),
    models: z
      .enum(["call", "cached"])
      .default("call")
      .describe("`cached` spends nothing; `call` needs the editor role."),
  }),
  output: estimateShape,
  async run({ pipeline, limit, models }, context) {
    const { endpoints, ledger } = workspaceOf(context.env, context.workspace);
    const [document, known] = await Promise.all([editorOf(context, pipeline).state(), endpoints.list()]);
    const asking = document.nodes.filter(({ params }) => params.model !== undefined).map(({ id }) => id);
    const tried = upstreamOf(document, asking);
    const nodes = tried.nodes.map(({ id }) => id);
    const rows = Math.min(limit ?? SAMPLE_ROWS, SAMPLE_ROWS);
    const preview =
      nodes.length > 0
        ? await perform(previewPipeline, { pipeline, nodes, rows, show: 1000, models }, context)
        : undefined;
    const figures = forecast(tried, preview ?? { nodes: {}, sources: {} }, known, limit);
    if (preview?.reason) figures.notes.unshift(preview.reason.message);
    if (tried.nodes.some(({ op }) => op === "read_document")) {
      figures.notes.push("Only the first pages of each file were tried, so long files will cost more than this.");
    }
    const summaries = Object.values(preview?.nodes ?? {}).flatMap(({ op, after }) => (op === "summarize" ? after : []));
    if (summaries.some(({ row }) => JSON.stringify(row).includes(PARTIAL_SUMMARY))) {
      figures.notes.push("Only the start of a long text was summarised, so long texts will cost more than this.");
    }
    const { cap, used } = await ledger.month();
    return {
      ...figures,
      budget: allowedBudget(context.caller) ?? DEFAULT_BUDGET,
      monthlyRemaining: Math.max(0, cap - used),
    };
  },
});
