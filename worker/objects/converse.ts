import { makeCall, probeFor, worstTallyOf } from "../models/calls.ts";
import { DEFAULT_BUDGET, type SpendKind, type Tally } from "../models/contract.ts";
import { converseWith, promptOf, type Conversation, type Conversed } from "../models/converse.ts";
import { likelyTokens, plainUsage, promptSize, tallyOf, weightOf, worstTally } from "../models/cost.ts";
import type { SealedEndpoint } from "../models/endpoint.ts";
import { ProviderError } from "../models/providers/fault.ts";
import { Refusal } from "../pipeline/refusal.ts";
import { connect, fileReader } from "./gate/connection.ts";
import { workspaceOf } from "./stubs.ts";

interface Spending {
  kind: SpendKind;
  endpoint: SealedEndpoint;
  worst: Tally;
  budget?: number;
}

/** Makes a call that belongs to no run: its worst case is reserved first, and what `call` reports is settled after. */
async function spending<T>(
  env: Env,
  workspace: string,
  { kind, endpoint, worst, budget = DEFAULT_BUDGET }: Spending,
  call: (spent: (tally: Tally) => void) => Promise<T>,
): Promise<T> {
  const { spend } = workspaceOf(env, workspace);
  const holder = await spend.reserve(weightOf(worst), budget, endpoint.timeoutSeconds);
  let tally: Tally | undefined;
  try {
    return await call((spent) => (tally = spent));
  } finally {
    await spend.settle(holder, tally && { kind, endpoint: endpoint.name, at: Date.now(), tally });
  }
}

/** The chat's next turn, from the named endpoint. `budget` bounds this one call. */
export async function converse(
  env: Env,
  workspace: string,
  { model, budget, ...conversation }: Conversation & { model: string; budget?: number },
): Promise<Conversed> {
  const endpoint = await workspaceOf(env, workspace).endpoints.sealed(model);
  const prompt = promptOf(conversation, endpoint);
  const size = promptSize(prompt);
  const worst = worstTally(size, prompt.maxTokens, endpoint.price);
  return spending(env, workspace, { kind: "chat", endpoint, worst, budget }, async (spent) => {
    let written = 0;
    const onText = (text: string) => {
      written += text.length;
      conversation.onText?.(text);
    };
    conversation.signal?.throwIfAborted();
    try {
      const turn = await converseWith(await connect(env, workspace, endpoint), { ...conversation, onText });
      spent(tallyOf(turn.usage, endpoint.price));
      return turn;
    } catch (error) {
      // The provider bills a reply that was stopped part way, but never says for how much.
      const begun = written > 0 || conversation.signal?.aborted;
      if (begun) spent(tallyOf(plainUsage(likelyTokens(size), likelyTokens(written)), endpoint.price));
      if (error instanceof ProviderError && error.fault.kind === "timeout") spent(worst);
      throw error instanceof ProviderError ? new Refusal(502, "endpoint", `\`${model}\`: ${error.message}`) : error;
    }
  });
}

const TEST_SECONDS = 60;

/** Makes one tiny call, and says how it went. */
export async function testConnection(env: Env, workspace: string, name: string) {
  const stored = await workspaceOf(env, workspace).endpoints.sealed(name);
  const endpoint = { ...stored, timeoutSeconds: Math.min(stored.timeoutSeconds, TEST_SECONDS) };
  const call = probeFor(endpoint);
  return spending(env, workspace, { kind: "test", endpoint, worst: worstTallyOf(call, endpoint) }, async (spent) => {
    const started = Date.now();
    const result = (ok: boolean, message: string) => ({ ok, message, milliseconds: Date.now() - started });
    try {
      const { answers, tally } = await makeCall(
        call,
        await connect(env, workspace, endpoint),
        fileReader(env, workspace),
      );
      spent(tally);
      const [answer] = answers;
      if (!answer) return result(false, "The endpoint answered with no vector.");
      return result(
        true,
        "vector" in answer ? `It gives vectors of ${answer.vector.length} dimensions.` : "The model answered.",
      );
    } catch (error) {
      if (error instanceof ProviderError) return result(false, error.message);
      throw error;
    }
  });
}
