import { z } from "zod";
import { PROVIDERS } from "../../models/endpoint.ts";

export const capabilitiesShape = z.array(z.enum(["text", "vision", "embeddings", "batch"]));

const rate = z.number().min(0).max(1e9);

export const priceShape = z
  .strictObject({
    input: rate,
    output: rate,
    longPrompt: z.strictObject({ above: z.int().min(1), times: z.number().min(1).max(100) }).optional(),
  })
  .describe("Dollars for a million input and output tokens.");

export const endpointShape = z.object({
  name: z.string(),
  provider: z.enum(PROVIDERS),
  baseUrl: z.string(),
  model: z.string(),
  hasKey: z.boolean(),
  capabilities: capabilitiesShape,
  maxConcurrency: z.number().nullable().describe("Null where the gate finds the limit by itself."),
  timeoutSeconds: z.number(),
  price: priceShape.nullable(),
  priceSource: z.enum(["owner", "known", "none"]),
  updatedAt: z.number(),
});

export const presetShape = z.object({
  label: z.string(),
  provider: z.enum(PROVIDERS),
  baseUrl: z.string(),
  needsKey: z.boolean(),
  local: z.boolean(),
  capabilities: capabilitiesShape,
  models: z.array(z.object({ model: z.string(), price: priceShape })),
});

export const testResultShape = z.object({ ok: z.boolean(), message: z.string(), milliseconds: z.number() });

const tallyShape = z.object({
  calls: z.number().describe("Calls that were sent."),
  cachedCalls: z.number(),
  inputTokens: z.number(),
  outputTokens: z.number(),
  cost: z.number(),
  unpricedTokens: z.number().describe("Tokens whose price is unknown, and so not in `cost`."),
});

export const usageShape = z.object({
  month: z.string().describe("As 2027-01, in UTC."),
  cap: z.number(),
  used: z.number().describe("What counts against the cap: the cost, and $0.50 for a million tokens of unknown price."),
  total: tallyShape,
  items: z.array(
    tallyShape.extend({ day: z.string(), endpoint: z.string(), kind: z.enum(["run", "preview", "chat", "test"]) }),
  ),
  cache: z.object({ replies: z.number(), bytes: z.number() }),
});

const forecast = z.object({
  calls: z.number(),
  inputTokens: z.number(),
  outputTokens: z.number(),
  cost: z.number().nullable().describe("Null where a price is unknown."),
  seconds: z.number(),
});

export const estimateShape = forecast.extend({
  nodes: z.record(z.string(), forecast.extend({ rows: z.number(), sampled: z.number() })),
  againstBudget: z.number().describe("The cost, with tokens of unknown price as a budget counts them."),
  budget: z.number().describe("The budget that a run gets by default."),
  monthlyRemaining: z.number(),
  notes: z.array(z.string()).describe("What the estimate could not see."),
});
