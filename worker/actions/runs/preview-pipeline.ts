import { z } from "zod";
import { runPreview } from "../../runs/preview.ts";
import { action } from "../action.ts";
import { authorize } from "../perform.ts";
import { inPipeline } from "../pipelines/shapes.ts";
import { allowedBudget } from "./inputs.ts";
import { previewShape } from "./shapes.ts";

export const previewPipeline = action({
  name: "preview_pipeline",
  summary: "Tries the pipeline, finished or not, on the first rows of each source.",
  route: "POST W/pipelines/:pipeline/preview",
  access: "viewer",
  input: inPipeline.extend({
    nodes: z
      .array(z.string().max(100))
      .min(1)
      .max(200)
      .optional()
      .describe("Runs only these and what feeds them, and lists the rows of these alone. By default all."),
    rows: z.int().min(1).max(1000).default(20).describe("How many rows to take from each source."),
    show: z.int().min(0).max(1000).default(50).describe("The most rows in each list of the reply."),
    models: z
      .enum(["call", "cached", "skip"])
      .default("call")
      .describe("`call` makes up to 20 model calls a node, which a run reuses, and needs the editor role."),
  }),
  output: previewShape,
  run({ pipeline, ...options }, context) {
    if (options.models === "call") authorize({ access: "editor" }, context);
    return runPreview(context.env, context.workspace, pipeline, { ...options, budget: allowedBudget(context.caller) });
  },
});
