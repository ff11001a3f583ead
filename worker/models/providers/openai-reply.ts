import { EventSourceParserStream } from "eventsource-parser/stream";
import { parseJson } from "../../fields/values.ts";
import { asNative, type Completion, type Connection, type Listening } from "./adapter.ts";
import { providerError, ProviderError, unreadable } from "./fault.ts";

interface Delta {
  content?: string | { type: string; text?: string }[] | null;
  refusal?: string | null;
  reasoning?: string | null;
  reasoning_content?: string | null;
  tool_calls?: { index?: number; id?: string; function?: { name?: string; arguments?: string | object } }[] | null;
}

/** A whole reply, or one event of a stream. */
interface Chunk {
  error?: unknown;
  choices?: { message?: Delta; delta?: Delta; finish_reason?: string | null; error?: unknown }[];
  usage?: { prompt_tokens: number; completion_tokens: number } | null;
}

const STOPS = new Map<string, Completion["stop"]>([
  ["length", "length"],
  ["model_length", "context"],
  ["content_filter", "refusal"],
]);

/** Finish reasons that mean the server gave up part way. */
const BROKEN = ["error", "abort", "insufficient_system_resource"];

async function* chunksOf(response: Response, streamed: boolean): AsyncGenerator<Chunk> {
  if (!streamed) return yield await response.json<Chunk>();
  const events = response.body?.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream());
  for await (const { data } of events ?? []) {
    if (data === "[DONE]") return;
    if (data) yield JSON.parse(data) as Chunk;
  }
}

function inputOf(text: string): unknown {
  try {
    return parseJson(text.trim() || "{}");
  } catch {
    return text;
  }
}

export async function readCompletion(
  response: Response,
  connection: Connection,
  { onText }: Listening,
): Promise<Completion> {
  const streamed = response.headers.get("content-type")?.includes("text/event-stream") ?? false;
  const calls = new Map<number, { id?: string; name?: string; text: string }>();
  const thoughts: Pick<Delta, "reasoning" | "reasoning_content"> = {};
  let text = "";
  let answered = false;
  let refused = false;
  let finish: string | undefined;
  let usage: Chunk["usage"];

  for await (const chunk of chunksOf(response, streamed)) {
    const choice = chunk?.choices?.[0];
    // OpenRouter reports errors inside a 200.
    if (chunk?.error || choice?.error) throw providerError(undefined, chunk.error ?? choice?.error, response.headers);
    usage = chunk?.usage ?? usage;
    finish = choice?.finish_reason || finish;
    const delta = choice?.message ?? choice?.delta;
    if (!delta) continue;
    answered = true;
    refused ||= Boolean(delta.refusal);
    const piece = Array.isArray(delta.content) ? delta.content.map((part) => part.text ?? "").join("") : delta.content;
    text += piece ?? "";
    if (piece) onText?.(piece);
    for (const name of ["reasoning", "reasoning_content"] as const) {
      if (delta[name]) thoughts[name] = (thoughts[name] ?? "") + delta[name];
    }
    for (const { index, id, function: { name, arguments: more = "" } = {} } of delta.tool_calls ?? []) {
      const place = (streamed ? index : undefined) ?? calls.size - (name ? 0 : 1);
      const call = calls.get(place);
      const added = typeof more === "string" ? more : JSON.stringify(more ?? undefined);
      calls.set(place, { id: call?.id || id, name: call?.name || name, text: (call?.text ?? "") + (added ?? "") });
    }
  }

  if (!answered && !finish) throw unreadable();
  if (finish ? BROKEN.includes(finish) : streamed)
    throw new ProviderError("transient", "The reply broke off part way.");
  const reasoning = thoughts.reasoning ?? thoughts.reasoning_content ?? undefined;
  const toolCalls = Array.from(calls.values(), (call) => ({
    id: call.id || `call_${crypto.randomUUID()}`,
    name: call.name ?? "",
    input: inputOf(call.text),
  }));
  return {
    message: { role: "assistant", text, toolCalls, native: reasoning ? asNative(thoughts, connection) : undefined },
    reasoning,
    stop: refused ? "refusal" : (STOPS.get(finish ?? "") ?? "end"),
    usage: {
      input: usage?.prompt_tokens ?? Number.NaN,
      output: usage?.completion_tokens ?? Number.NaN,
      cacheRead: 0,
      cacheWrite: 0,
    },
  };
}
