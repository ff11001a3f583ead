import type { Capability } from "./contract.ts";
import { DEFAULT_URLS, defaultCapabilities, type Price, type Provider } from "./endpoint.ts";

const KNOWN_PRICES = new Map<string, Price>([
  ["claude-sonnet-5-6", { input: 2, output: 10 }],
  ["claude-haiku-5-5", { input: 0.1, output: 0.5, longPrompt: { above: 100_000, times: 5 } }],
  ["claude-opus-5-6", { input: 4, output: 20 }],
]);

export const knownPrice = (model: string): Price | null => KNOWN_PRICES.get(model.replace(/-\d{8}$/, "")) ?? null;

/** A starting point for the form that adds an endpoint. */
export interface Preset {
  label: string;
  provider: Provider;
  baseUrl: string;
  needsKey: boolean;
  /** Runs on the user's own machine, so only a local Sluice server reaches it. */
  local: boolean;
  capabilities: Capability[];
  /** Models whose price is known. Any other may be typed in. */
  models: { model: string; price: Price }[];
}

function compatible(label: string, baseUrl: string, capabilities: Capability[] = ["text"]): Preset {
  const local = baseUrl.startsWith("http:");
  return { label, provider: "openai-compatible", baseUrl, needsKey: !local, local, capabilities, models: [] };
}

export const PRESETS: Preset[] = [
  {
    ...compatible("Anthropic", DEFAULT_URLS.anthropic, defaultCapabilities("anthropic", "")),
    provider: "anthropic",
    models: [...KNOWN_PRICES].map(([model, price]) => ({ model, price })),
  },
  compatible("OpenAI", DEFAULT_URLS["openai-compatible"], ["text", "vision"]),
  compatible("OpenRouter", "https://openrouter.ai/api/v1"),
  compatible("DeepSeek", "https://api.deepseek.com/v1"),
  compatible("Ollama", "http://127.0.0.1:11434/v1"),
  compatible("vLLM", "http://127.0.0.1:8000/v1"),
  compatible("llama.cpp", "http://127.0.0.1:8080/v1"),
];
