import type { Capability } from "./contract.ts";

export const PROVIDERS = ["anthropic", "openai-compatible"] as const;

export type Provider = (typeof PROVIDERS)[number];

/** Dollars for a million tokens. */
export interface Price {
  input: number;
  output: number;
  /** Both prices are multiplied by `times` for a prompt of more than `above` tokens. */
  longPrompt?: { above: number; times: number };
}

export interface Endpoint {
  name: string;
  provider: Provider;
  baseUrl: string;
  model: string;
  capabilities: Capability[];
  maxConcurrency: number | null;
  timeoutSeconds: number;
  price: Price | null;
  updatedAt: number;
}

/** An endpoint as it travels between objects. Only the code that makes a call opens the key (T2). */
export interface SealedEndpoint extends Endpoint {
  sealedKey: string | null;
}

export const MAX_CONCURRENCY = 1000;
export const DEFAULT_TIMEOUT_SECONDS = 600;

export const DEFAULT_URLS: Record<Provider, string> = {
  anthropic: "https://api.anthropic.com",
  "openai-compatible": "https://api.openai.com/v1",
};

/**
 * The URL that a provider's routes are added to, however the base URL was written: with or without `/v1`, or as a
 * whole route. A whole route is taken at its word, which serves the few servers that have no version in their paths.
 */
export function apiRoot({ provider, baseUrl }: Pick<Endpoint, "provider" | "baseUrl">): string {
  const { origin, pathname } = new URL(baseUrl);
  const path = pathname.replace(/\/+$/, "");
  if (provider === "anthropic") return origin + path.replace(/\/v1(\/messages)?$/, "");
  const root = path.replace(/\/(chat\/completions|embeddings)$/, "");
  return origin + (root !== path || /\/v\d/.test(root) ? root : `${root}/v1`);
}

export function defaultCapabilities(provider: Provider, model: string): Capability[] {
  if (provider === "anthropic") return ["text", "vision", "batch"];
  return /embed/i.test(model) ? ["embeddings"] : ["text"];
}

/** Anthropic's models think by default, and their thinking counts toward the limit. */
export const defaultMaxTokens = (provider: Provider): number => (provider === "anthropic" ? 8192 : 4096);
