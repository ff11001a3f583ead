import type { AssistantMessage, ChatMessage, ModelSettings, Tool } from "../contract.ts";
import type { Endpoint } from "../endpoint.ts";

/** What one server has shown, by a 400, that it wants done differently. */
export type Quirk =
  "other_token_limit" | "no_json_schema" | "no_json_mode" | "no_stream_options" | "no_native" | "no_thinking";

/** An endpoint with its key opened. Keep it between calls, and its quirks are found out only once. */
export interface Connection extends Pick<Endpoint, "provider" | "baseUrl" | "model"> {
  apiKey?: string | null;
  timeoutSeconds?: number;
  quirks?: Set<Quirk>;
}

export interface Image {
  type: string;
  base64: string;
}

export type Turn = ChatMessage | { role: "user"; parts: (string | Image)[] };

export interface Prompt extends Pick<ModelSettings, "system" | "temperature" | "effort"> {
  turns: Turn[];
  maxTokens: number;
  schema?: Record<string, unknown>;
  keepReasoning?: boolean;
  /** Present, even if empty, in a conversation, whose turns are then worth caching at the provider. */
  tools?: Tool[];
}

/** `input` counts every prompt token; the two cache figures are parts of it. */
export interface Usage {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
}

export interface Completion {
  message: AssistantMessage;
  reasoning?: string;
  stop: "end" | "length" | "refusal" | "context" | "schema";
  usage: Usage;
}

export interface Listening {
  signal?: AbortSignal;
  /** Asks for a stream, and is given each new piece of the answer's text. */
  onText?(text: string): void;
}

export interface Adapter {
  complete(connection: Connection, prompt: Prompt, listening: Listening): Promise<Completion>;
  /** The quirk, if any, that would answer this complaint about the request. */
  quirkFor(complaint: string, connection: Connection, prompt: Prompt): Quirk | undefined;
}

/** A long reply is streamed, since proxies drop a connection that stays silent for minutes. */
export const streams = ({ maxTokens }: Prompt, { onText }: Listening): boolean =>
  onText !== undefined || maxTokens > 16_384;

/** The system prompt for a server that will not enforce the schema itself. */
export function systemWithSchema({ system = "", schema }: Prompt): string {
  const text = JSON.stringify(schema);
  if (system.includes(text) && /json/i.test(system)) return system;
  return `${system}\n\nAnswer with one JSON object that fits this JSON Schema:\n${text}`.trimStart();
}

export const carriesNative = ({ turns }: Prompt): boolean => turns.some((turn) => "native" in turn && turn.native);

/** The provider's own record of a turn, which only the model that made it can take back. */
export const nativeOf = ({ native }: AssistantMessage, { provider, model, quirks }: Connection): unknown =>
  native?.model === `${provider}/${model}` && !quirks?.has("no_native") ? native.content : undefined;

export const asNative = (content: unknown, { provider, model }: Connection): AssistantMessage["native"] => ({
  model: `${provider}/${model}`,
  content,
});
