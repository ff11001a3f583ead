import { z } from "zod";
import type { Exchange } from "../../models/contract.ts";
import { authorShape, problemShape, rowShape, schemaShape } from "../shapes.ts";

export const statusShape = z.enum(["queued", "running", "paused", "succeeded", "partial", "failed", "cancelled"]);

const spent = {
  calls: z.number(),
  cachedCalls: z.number(),
  inputTokens: z.number(),
  outputTokens: z.number(),
  cost: z.number().describe("Dollars, over the calls whose price is known."),
};

export const usageShape = z.object(spent);

const counts = { in: z.number(), out: z.number(), dropped: z.number(), failed: z.number() };

const reasonShape = z.object({
  code: z
    .string()
    .describe("`budget`, `monthly_cap`, `endpoint`, `stopped`, `waiting`, `storage`, `fatal` or `error`."),
  message: z.string(),
  node: z.string().optional(),
});

const runNodeShape = z.object({
  op: z.string(),
  state: z.enum(["waiting", "running", "done"]),
  ...counts,
  in: z.number().describe("The rows at its first input. Those at a second are only looked up."),
  expected: z.number().optional().describe("While it runs: how many rows it is likely to get in all."),
  finished: z.number().optional().describe("While it runs: how many of those it is done with."),
  secondsLeft: z.number().optional(),
  ports: z.record(z.string(), z.number()).optional().describe("The rows out at each port, if it has several."),
  stored: z.array(z.string()).describe("The output ports whose rows the run keeps, to be paged and downloaded."),
  usage: usageShape.optional(),
});

export const runSummaryShape = z.object({
  id: z.string(),
  pipeline: z.string(),
  pipelineName: z.string(),
  version: z.number(),
  status: statusShape,
  reason: reasonShape.optional().describe("Why it is paused, failed or waiting."),
  author: authorShape,
  createdAt: z.number(),
  startedAt: z.number().optional(),
  endedAt: z.number().optional(),
  budget: z.number().optional().describe("Dollars; left out where it is the default."),
  limit: z.number().optional(),
  retryOf: z.string().optional(),
  outputs: z.array(z.string()).describe("The ids of its output nodes."),
  rows: z
    .object(counts)
    .describe(
      "Read from all sources, those of second inputs too, given to the outputs, and dropped or failed anywhere.",
    ),
  progress: z.number().describe("From 0 to 1, roughly by time."),
  bytes: z.number().describe("What it stores."),
  usage: usageShape,
});

export const runShape = runSummaryShape.extend({
  nodes: z.record(z.string(), runNodeShape),
  secondsLeft: z.number().optional().describe("For the nodes that are running."),
});

export const whichShape = z.enum(["output", "dropped", "failed"]);

export const itemShape = z.object({
  id: z.string().describe("Stable across runs over the same data."),
  row: rowShape,
  reason: z.string().optional().describe("For a dropped or failed row."),
});

export const pageShape = z.object({
  items: z.array(itemShape),
  total: z.number(),
  offset: z.number(),
  fields: schemaShape,
  complete: z.boolean().describe("False while the node may still get more rows, or if the run stopped before it did."),
});

const exchangeShape = z
  .custom<Exchange>()
  .meta({ type: "object", description: "A request with its reply or error, tokens, cost and time." });

const linkedShape = itemShape.extend({
  parents: z.array(z.string()).describe("The ids of the rows in `before` that it came from."),
});

const previewNodeShape = z.object({
  op: z.string(),
  state: z
    .enum(["done", "failed", "blocked", "skipped"])
    .describe(
      "`blocked`: it, or a node above it, has a problem. `skipped`: it needs model calls that were turned off.",
    ),
  message: z.string().optional().describe("Why it is not `done`, or why rows are pending."),
  ...counts,
  pending: z.number().describe("Rows that were left out for want of a model call."),
  fromSample: z.boolean().describe("At or below a whole-dataset operator, which saw only the preview's rows."),
  notChecked: z.boolean().describe("Asserts something of the whole dataset, which only a run can check."),
  before: z.array(itemShape.extend({ port: z.string() })),
  after: z.array(linkedShape.extend({ port: z.string() })),
  droppedRows: z.array(linkedShape),
  failedRows: z.array(linkedShape),
  exchanges: z.array(z.object({ row: z.string().describe("An id in `before`."), exchange: exchangeShape })),
  inputFields: schemaShape,
  fields: z.record(z.string(), schemaShape).describe("At each output port."),
  usage: usageShape.optional(),
});

export const previewShape = z.object({
  version: z.number(),
  status: z.enum(["succeeded", "partial", "failed"]).describe("`partial`: some rows failed. `failed`: see `reason`."),
  reason: reasonShape.optional(),
  problems: z.array(problemShape).describe("Those that blocked nodes."),
  sources: z.record(z.string(), z.object({ read: z.number(), total: z.number() })),
  nodes: z.record(z.string(), previewNodeShape),
  usage: usageShape,
});

export const traceShape = z.object({
  id: z.string(),
  row: rowShape,
  fate: whichShape,
  reason: z.string().optional(),
  sources: z.array(z.object({ node: z.string(), dataset: z.string().optional(), id: z.string(), row: rowShape })),
  steps: z
    .array(z.object({ node: z.string(), op: z.string(), id: z.string(), exchanges: z.array(exchangeShape) }))
    .describe("Each node on the way, sources first, with the id that the row had on reaching it."),
  truncated: z.boolean().describe("The row came from more rows than are listed."),
});

export type Run = z.output<typeof runShape>;
export type RunSummary = z.output<typeof runSummaryShape>;
export type Preview = z.output<typeof previewShape>;
export type Trace = z.output<typeof traceShape>;
