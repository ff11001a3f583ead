import type { ChatMessage, ModelSettings, Tool } from "./contract.ts";
import { costOf } from "./cost.ts";
import { defaultMaxTokens, type Price } from "./endpoint.ts";
import { knownPrice } from "./presets.ts";
import type { Completion, Connection, Listening, Prompt } from "./providers/adapter.ts";
import { ProviderError } from "./providers/fault.ts";
import { complete } from "./providers/index.ts";
import { backoff, sleep } from "./waiting.ts";

const MOST_TRIES = 4;
const LONGEST_WAIT_MS = 30_000;

export interface Conversation extends Listening, Pick<ModelSettings, "system" | "effort"> {
  messages: ChatMessage[];
  tools?: Tool[];
  maxTokens?: number;
}

export interface Conversed extends Completion {
  /** Dollars; null where the price is unknown. */
  cost: number | null;
}

export const promptOf = (
  { system, effort, messages, tools = [], maxTokens }: Conversation,
  { provider }: Pick<Connection, "provider">,
): Prompt => ({ system, effort, turns: messages, tools, maxTokens: maxTokens ?? defaultMaxTokens(provider) });

/** The model's next turn, streamed. A passing fault is retried unless some of the text has been shown. */
export async function converseWith(
  connection: Connection & { price?: Price | null },
  conversation: Conversation,
): Promise<Conversed> {
  const { price = knownPrice(connection.model) } = connection;
  const { signal } = conversation;
  let shown = false;
  const onText = (text: string) => {
    shown = true;
    conversation.onText?.(text);
  };
  for (let tries = 1; ; tries++) {
    try {
      const completion = await complete(connection, promptOf(conversation, connection), { signal, onText });
      return { ...completion, cost: price && costOf(completion.usage, price) };
    } catch (error) {
      if (!(error instanceof ProviderError) || shown || tries === MOST_TRIES) throw error;
      const { kind, retryAfter = backoff(tries) } = error.fault;
      if ((kind !== "busy" && kind !== "transient") || retryAfter > LONGEST_WAIT_MS) throw error;
      await sleep(retryAfter, signal);
    }
  }
}
