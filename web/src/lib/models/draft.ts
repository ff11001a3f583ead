import type { Item } from "../api/client.ts";

export type Endpoint = Item<"GET W/models">;
export type Preset = Item<"GET /api/model-presets">;

/** An endpoint as its form holds it. An empty number input gives null. */
export interface Draft extends Pick<
  Endpoint,
  "name" | "provider" | "baseUrl" | "model" | "capabilities" | "maxConcurrency"
> {
  apiKey: string;
  timeoutSeconds: number | null;
  input: number | null;
  output: number | null;
}

export function draftOf({
  name,
  provider,
  baseUrl,
  model,
  capabilities,
  maxConcurrency,
  timeoutSeconds,
  price,
  priceSource,
}: Endpoint): Draft {
  const { input = null, output = null } = (priceSource === "owner" && price) || {};
  return { name, provider, baseUrl, model, capabilities, maxConcurrency, timeoutSeconds, apiKey: "", input, output };
}

export function draftFrom({ label, provider, baseUrl, capabilities, models }: Preset, taken: string[]): Draft {
  const stem = label.toLowerCase().replace(/\W+/g, "-");
  let name = stem;
  for (let n = 2; taken.includes(name); n++) name = `${stem}-${n}`;
  const blank = { apiKey: "", maxConcurrency: null, timeoutSeconds: null, input: null, output: null };
  return { ...blank, name, provider, baseUrl, capabilities, model: models[0]?.model ?? "" };
}
