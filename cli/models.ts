import { z } from "zod";
import { capabilitiesShape, priceShape } from "../worker/actions/models/shapes.ts";
import { apiRoot, PROVIDERS } from "../worker/models/endpoint.ts";
import type { Api } from "./api.ts";
import { readJson } from "./documents.ts";
import { Failure } from "./failure.ts";

const modelsShape = z.record(
  z.string(),
  z.strictObject({
    provider: z.enum(PROVIDERS),
    baseUrl: z.url().optional(),
    model: z.string(),
    /** The environment variable that holds its key. */
    apiKeyEnv: z.string().optional(),
    maxConcurrency: z.int().optional(),
    timeoutSeconds: z.int().optional(),
    capabilities: capabilitiesShape.optional(),
    price: priceShape.optional(),
  }),
);

export type Models = z.output<typeof modelsShape>;

export const readModels = (file?: string): Models => (file ? readJson(file, modelsShape) : {});

/** Adds the endpoints that the workspace lacks. One that it has is never changed, since other pipelines use it. */
export async function addModels(api: Api, models: Models, { withKeys }: { withKeys: boolean }): Promise<void> {
  const { items } = await api.call("GET W/models", {});
  for (const [name, { apiKeyEnv, ...settings }] of Object.entries(models)) {
    const present = items.find((each) => each.name === name);
    if (present) {
      const sameUrl = !settings.baseUrl || apiRoot({ ...settings, baseUrl: settings.baseUrl }) === apiRoot(present);
      if (sameUrl && present.model === settings.model) continue;
      throw new Failure(
        `The workspace's endpoint "${name}" is ${present.model} at ${present.baseUrl}, which is not what --models says.`,
      );
    }
    const apiKey = withKeys && apiKeyEnv ? process.env[apiKeyEnv] : undefined;
    if (withKeys && apiKeyEnv && !apiKey)
      throw new Failure(`Set ${apiKeyEnv} to the key of the model endpoint "${name}".`);
    await api.call("PUT W/models/:name", { name, ...settings, apiKey });
  }
}
