import { sleep } from "../models/waiting.ts";

/** What one isolate's memory has room for: two shards of rules, or one step of a whole-dataset operator. */
export const WHOLE_ISOLATE = 2;

const POLL_MS = 10;
const LAPSES_MS = 5000;

interface Claim {
  weight: number;
  renewedAt: number;
}

/** Held or awaited, the oldest first. */
const claims = new Set<Claim>();

function fits(claim: Claim): boolean {
  let weight = 0;
  for (const other of claims) {
    if (Date.now() - other.renewedAt < LAPSES_MS) weight += other.weight;
    else if (Date.now() - other.renewedAt > 100 * LAPSES_MS) claims.delete(other);
    if (other === claim) break;
  }
  return weight <= WHOLE_ISOLATE;
}

/**
 * Has the steps of runs that share an isolate take turns, so that together they fit in its memory (R6). An
 * invocation can be ended without a word, so a claim is polled for rather than handed on, and lapses unless renewed.
 */
export async function withShare<T>(weight: number, work: () => Promise<T>): Promise<T> {
  const claim = { weight, renewedAt: Date.now() };
  const renewal = setInterval(() => (claim.renewedAt = Date.now()), LAPSES_MS / 10);
  claims.add(claim);
  try {
    while (!fits(claim)) await sleep(POLL_MS);
    return await work();
  } finally {
    clearInterval(renewal);
    claims.delete(claim);
  }
}
