import { BaseAnthropic } from "@anthropic-ai/sdk/client";
import { APIError } from "@anthropic-ai/sdk/core/error";
import { Messages, type Message, type StopReason } from "@anthropic-ai/sdk/resources/messages/messages";
import { apiRoot } from "../endpoint.ts";
import { asNative, carriesNative, streams, type Adapter, type Completion, type Connection } from "./adapter.ts";
import { paramsFor } from "./anthropic-params.ts";
import { providerError, unreadable } from "./fault.ts";
import { send } from "./transport.ts";

const STOPS: Partial<Record<StopReason, Completion["stop"]>> = {
  max_tokens: "length",
  pause_turn: "length",
  refusal: "refusal",
  model_context_window_exceeded: "context",
  schema_enforcement_failed: "schema",
};

const DAY = 86_400_000;

/** Retries and time-outs are the caller's. A key is always given, or the SDK would look for one in its environment. */
export const clientFor = (connection: Connection, fetch = send): BaseAnthropic =>
  new BaseAnthropic({
    baseURL: apiRoot(connection),
    apiKey: connection.apiKey || "none",
    maxRetries: 0,
    timeout: DAY,
    streamIdleTimeout: null,
    logLevel: "off",
    openTelemetry: false,
    fetch,
  });

/** Throws the SDK's error as a `ProviderError` where the provider sent one. */
export function rethrow(error: unknown): never {
  if (!(error instanceof APIError) || !(error.status || error.error)) throw error;
  throw providerError(error.status, error.error ?? error.message.replace(/^\d+ /, ""), error.headers);
}

export function completionOf(reply: Message, connection: Connection): Completion {
  if (typeof reply === "object" && reply && "error" in reply) throw providerError(undefined, reply);
  if (!Array.isArray(reply?.content)) throw unreadable();
  const content = reply.content.filter((block) => block.type !== "text" || block.text);
  const reasoning = content.flatMap((block) => (block.type === "thinking" && block.thinking) || []).join("\n\n");
  const thought = content.some(({ type }) => type === "thinking" || type === "redacted_thinking");
  const cacheRead = reply.usage?.cache_read_input_tokens ?? 0;
  const cacheWrite = reply.usage?.cache_creation_input_tokens ?? 0;
  return {
    message: {
      role: "assistant",
      text: content.map((block) => (block.type === "text" ? block.text : "")).join(""),
      toolCalls: content
        .filter((block) => block.type === "tool_use")
        .map(({ id, name, input }) => ({ id, name, input })),
      native: thought ? asNative(content, connection) : undefined,
    },
    reasoning: reasoning || undefined,
    stop: (reply.stop_reason && STOPS[reply.stop_reason]) ?? "end",
    usage: {
      input: reply.usage?.input_tokens + cacheRead + cacheWrite,
      output: reply.usage?.output_tokens,
      cacheRead,
      cacheWrite,
    },
  };
}

export const anthropic: Adapter = {
  async complete(connection, prompt, listening) {
    const messages = new Messages(clientFor(connection));
    const params = paramsFor(connection, prompt);
    const options = { signal: listening.signal };
    const reply = streams(prompt, listening)
      ? messages
          .stream(params, options)
          .on("text", (text) => listening.onText?.(text))
          .finalMessage()
      : messages.create(params, options);
    return completionOf(await reply.catch(rethrow), connection);
  },

  quirkFor(complaint, _connection, prompt) {
    if (prompt.schema && /schema|output_config\.format|grammar/i.test(complaint)) return "no_json_schema";
    if (prompt.keepReasoning && /thinking/i.test(complaint)) return "no_thinking";
    return carriesNative(prompt) && /signature|thinking/i.test(complaint) ? "no_native" : undefined;
  },
};
