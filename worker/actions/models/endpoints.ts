import { z } from "zod";
import { MAX_CONCURRENCY, PROVIDERS } from "../../models/endpoint.ts";
import { assertOutbound, OutboundRefused } from "../../models/outbound.ts";
import { PRESETS } from "../../models/presets.ts";
import { testConnection } from "../../objects/converse.ts";
import { workspaceOf } from "../../objects/stubs.ts";
import { Refusal } from "../../pipeline/refusal.ts";
import { seal } from "../../storage/secrets.ts";
import { action } from "../action.ts";
import { done, listOf, nameShape } from "../shapes.ts";
import { capabilitiesShape, endpointShape, presetShape, priceShape, testResultShape } from "./shapes.ts";

const named = z.object({ name: z.string() });

function checkUrl(baseUrl: string, env: Env): void {
  try {
    const { search, hash } = assertOutbound(baseUrl, { local: Boolean(env.LOCAL) });
    if (search || hash) throw new OutboundRefused("The URL must not hold a query; give the key as `apiKey`.");
  } catch (error) {
    throw error instanceof OutboundRefused ? new Refusal(422, "bad_url", error.message) : error;
  }
}

export const putModel = action({
  name: "put_model",
  summary: "Adds or replaces a model endpoint",
  route: "PUT W/models/:name",
  access: "editor",
  input: z.object({
    name: nameShape,
    provider: z.enum(PROVIDERS),
    baseUrl: z.string().trim().max(2000).optional().describe("By default Anthropic's or OpenAI's own."),
    model: z.string().trim().min(1).max(200),
    apiKey: z
      .string()
      .trim()
      .regex(/^[ -~]{0,4000}$/, "A key is up to 4,000 plain ASCII characters, on one line")
      .nullish()
      .describe(
        "Never shown again. Left out, the stored key is kept unless the URL changes; null or empty removes it.",
      ),
    maxConcurrency: z.int().min(1).max(MAX_CONCURRENCY).nullish().describe("Left out, the limit is found by trying."),
    timeoutSeconds: z.int().min(1).max(3600).optional().describe("For one whole call; by default 600."),
    capabilities: capabilitiesShape.min(1).optional(),
    price: priceShape.nullish().describe("Only a signed-in owner changes it. Left out, it is kept; null resets it."),
  }),
  output: endpointShape,
  audit: ({ apiKey }, { name, model, baseUrl, price }) =>
    `Set the model endpoint "${name}" to ${model} at ${baseUrl}${apiKey ? ", with a new key" : ""}` +
    (price ? `, at $${price.input} in and $${price.output} out for a million tokens` : ""),
  async run({ apiKey, baseUrl, ...settings }, { env, workspace, caller }) {
    if (baseUrl) checkUrl(baseUrl, env);
    if (settings.provider === "anthropic" && settings.capabilities?.includes("embeddings")) {
      throw new Refusal(422, "bad_value", "Anthropic has no embeddings; add an OpenAI-compatible endpoint for them.");
    }
    if (settings.provider !== "anthropic" && settings.capabilities?.includes("batch")) {
      throw new Refusal(422, "bad_value", "Only an Anthropic endpoint takes Message Batches.");
    }
    const sealedKey = apiKey ? await seal(env, workspace, apiKey) : apiKey === undefined ? undefined : null;
    const mayPrice = caller.kind === "person" && caller.role === "owner";
    return workspaceOf(env, workspace).endpoints.put(
      { ...settings, baseUrl: baseUrl || undefined, sealedKey },
      { mayPrice },
    );
  },
});

export const listModels = action({
  name: "list_models",
  summary: "Lists the model endpoints, without their keys",
  route: "GET W/models",
  access: "viewer",
  input: z.object({}),
  output: listOf(endpointShape),
  run: async (_input, { env, workspace }) => ({ items: await workspaceOf(env, workspace).endpoints.list() }),
});

export const getModel = action({
  name: "get_model",
  summary: "Gives one model endpoint, without its key",
  route: "GET W/models/:name",
  access: "viewer",
  input: named,
  output: endpointShape,
  run: ({ name }, { env, workspace }) => workspaceOf(env, workspace).endpoints.get(name),
});

export const deleteModel = action({
  name: "delete_model",
  summary: "Deletes a model endpoint and its key",
  route: "DELETE W/models/:name",
  access: "editor",
  input: named,
  output: done,
  audit: ({ name }) => `Deleted the model endpoint "${name}"`,
  async run({ name }, { env, workspace }) {
    await workspaceOf(env, workspace).endpoints.remove(name);
    return { ok: true as const };
  },
});

export const testModel = action({
  name: "test_model",
  summary: "Makes one tiny call to a model endpoint, and says how it went",
  route: "POST W/models/:name/test",
  access: "editor",
  input: named,
  output: testResultShape,
  run: ({ name }, { env, workspace }) => testConnection(env, workspace, name),
});

export const clearModelCache = action({
  name: "clear_model_cache",
  summary: "Forgets the cached replies of an endpoint's URL and model",
  route: "DELETE W/models/:name/cache",
  access: "editor",
  input: named,
  output: z.object({ cleared: z.number() }),
  audit: ({ name }, { cleared }) => `Cleared ${cleared} cached replies of "${name}"`,
  run: async ({ name }, { env, workspace }) => ({
    cleared: await workspaceOf(env, workspace).endpoints.clearCache(name),
  }),
});

export const listModelPresets = action({
  name: "list_model_presets",
  summary: "Lists starting points for a model endpoint, with the prices that are known",
  route: "GET /api/model-presets",
  access: "public",
  input: z.object({}),
  output: listOf(presetShape),
  run: async (_input, { env }) => ({ items: PRESETS.filter(({ local }) => !local || env.LOCAL) }),
});
