import type { Tally } from "./contract.ts";
import type { Price } from "./endpoint.ts";
import type { Usage } from "./providers/adapter.ts";

/** What tokens of unknown price count for against a budget or cap: 10M of them use up $5 (R9). */
const UNKNOWN_PRICE: Price = { input: 0.5, output: 0.5 };

const CACHE_READ = 0.1;
const CACHE_WRITE = 1.25;
export const BATCH_DISCOUNT = 0.5;

const IMAGE_TOKENS = 5000;

/** What a chat template, and a provider's own instructions for tools or a schema, may add to a prompt. */
const WRAPPING_TOKENS = 64;

export const plainUsage = (input: number, output = 0): Usage => ({ input, output, cacheRead: 0, cacheWrite: 0 });

export function costOf({ input, output, cacheRead, cacheWrite }: Usage, price: Price): number {
  const times = price.longPrompt && input > price.longPrompt.above ? price.longPrompt.times : 1;
  const weighted = input + cacheRead * (CACHE_READ - 1) + cacheWrite * (CACHE_WRITE - 1);
  return (times * (weighted * price.input + output * price.output)) / 1e6;
}

/** An upper bound on the tokens of a request, since no token is shorter than a byte. */
export function promptSize(request: object): number {
  let images = 0;
  const text = JSON.stringify(request, (_name, value: unknown) => {
    const image = typeof value === "object" && value !== null && ("base64" in value || "$file" in value);
    images += Number(image);
    return image ? undefined : value;
  });
  return new TextEncoder().encode(text).length + images * IMAGE_TOKENS;
}

export const likelyTokens = (bytes: number): number => Math.ceil(bytes / 4);

/** The most that a call can use. */
export function worstTally(size: number, maxTokens: number, price: Price | null): Tally {
  const input = size + WRAPPING_TOKENS;
  return tallyOf({ input, output: maxTokens, cacheRead: 0, cacheWrite: input }, price);
}

export const noTally = (): Tally => ({
  calls: 0,
  cachedCalls: 0,
  inputTokens: 0,
  outputTokens: 0,
  cost: 0,
  unpricedTokens: 0,
});

/** The tally of one call that was paid for. */
export const tallyOf = (usage: Usage, price: Price | null, share = 1): Tally => ({
  calls: 1,
  cachedCalls: 0,
  inputTokens: usage.input,
  outputTokens: usage.output,
  cost: price ? costOf(usage, price) * share : 0,
  unpricedTokens: price ? 0 : usage.input + usage.output,
});

export const addTally = (a: Tally, b: Tally): Tally => ({
  calls: a.calls + b.calls,
  cachedCalls: a.cachedCalls + b.cachedCalls,
  inputTokens: a.inputTokens + b.inputTokens,
  outputTokens: a.outputTokens + b.outputTokens,
  cost: a.cost + b.cost,
  unpricedTokens: a.unpricedTokens + b.unpricedTokens,
});

/** The dollars that a tally counts for against a budget or cap. */
export const weightOf = ({ cost, unpricedTokens }: Tally): number =>
  cost + (unpricedTokens * UNKNOWN_PRICE.input) / 1e6;

export const dollars = (amount: number): string =>
  amount.toLocaleString("en", {
    style: "currency",
    currency: "USD",
    ...(amount > 0 && amount < 0.1 && { maximumSignificantDigits: 2 }),
  });
