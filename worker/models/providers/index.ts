import { likelyTokens, promptSize } from "../cost.ts";
import type { Adapter, Completion, Connection, Listening, Prompt } from "./adapter.ts";
import { ProviderError } from "./fault.ts";
import { embedTexts, openAi, type Embedded } from "./openai.ts";
import { splitThinking, withoutThinking } from "./think-tags.ts";
import { guarded } from "./transport.ts";

const adapterFor = async ({ provider }: Connection): Promise<Adapter> =>
  provider === "anthropic" ? (await import("./anthropic.ts")).anthropic : openAi;

const counted = (tokens: number | undefined): tokens is number => Number.isFinite(tokens) && Number(tokens) >= 0;

/** Moves tagged reasoning out of the text, and estimates any token count that the server left out. */
export function tidy({ message, reasoning, stop, usage }: Completion, promptBytes: () => number): Completion {
  const split = splitThinking(message.text);
  const written = message.text + (reasoning ?? "") + JSON.stringify(message.toolCalls);
  return {
    message: { ...message, text: split.text },
    reasoning: reasoning ?? split.reasoning,
    stop,
    usage: {
      ...usage,
      input: counted(usage.input) ? usage.input : likelyTokens(promptBytes()),
      output: counted(usage.output) ? usage.output : likelyTokens(written.length),
    },
  };
}

/** One call, to either kind of provider. It is sent again only to fit a quirk; waiting and retrying are the caller's. */
export async function complete(connection: Connection, prompt: Prompt, listening: Listening = {}): Promise<Completion> {
  const adapter = await adapterFor(connection);
  const onText = listening.onText && withoutThinking(listening.onText);
  const tried = { ...connection, quirks: new Set(connection.quirks) };
  for (;;) {
    try {
      const completion = await guarded(tried, listening.signal, (signal) =>
        adapter.complete(tried, prompt, { signal, onText }),
      );
      for (const quirk of tried.quirks) connection.quirks?.add(quirk);
      return tidy(completion, () => promptSize(prompt));
    } catch (error) {
      const refused = error instanceof ProviderError && /\(4(00|22)\)/.test(error.message);
      const quirk = refused && adapter.quirkFor(error.message, tried, prompt);
      if (!quirk || tried.quirks.has(quirk)) throw error;
      tried.quirks.add(quirk);
    }
  }
}

export async function embed(connection: Connection, texts: string[]): Promise<Required<Embedded>> {
  const { vectors, tokens } = await guarded(connection, undefined, (signal) => embedTexts(connection, texts, signal));
  return { vectors, tokens: counted(tokens) ? tokens : likelyTokens(texts.join("").length) };
}
