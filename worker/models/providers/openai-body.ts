import { nativeOf, systemWithSchema, type Connection, type Image, type Prompt, type Turn } from "./adapter.ts";

const partFor = (part: string | Image) =>
  typeof part === "string"
    ? { type: "text", text: part }
    : { type: "image_url", image_url: { url: `data:${part.type};base64,${part.base64}` } };

function messagesFor(turn: Turn, connection: Connection): object[] {
  if (turn.role === "tool")
    return turn.results.map(({ id, text }) => ({ role: "tool", tool_call_id: id, content: text }));
  if (turn.role === "user") return [{ role: "user", content: "text" in turn ? turn.text : turn.parts.map(partFor) }];
  const calls = turn.toolCalls.map(({ id, name, input }) => ({
    id,
    type: "function",
    // Servers parse past arguments to fill their chat template, so broken ones cannot go back.
    function: { name, arguments: typeof input === "string" ? "{}" : JSON.stringify(input) },
  }));
  const reasoning = nativeOf(turn, connection) as object | undefined;
  return [{ role: "assistant", content: turn.text, ...(calls.length > 0 && { tool_calls: calls, ...reasoning }) }];
}

const hostIs = ({ baseUrl }: Connection, pattern: RegExp): boolean => pattern.test(new URL(baseUrl).hostname);

/** Ollama ignores `max_completion_tokens` without a word, so it goes only to servers that are known to want it. */
export const tokenLimitName = (connection: Connection): string =>
  hostIs(connection, /(^|\.)openai(\.azure)?\.com$/) === Boolean(connection.quirks?.has("other_token_limit"))
    ? "max_tokens"
    : "max_completion_tokens";

export function jsonMode(connection: Connection): "json_schema" | "json_object" | undefined {
  if (connection.quirks?.has("no_json_mode")) return undefined;
  const objectOnly = connection.quirks?.has("no_json_schema") || hostIs(connection, /(^|\.)deepseek\.com$/);
  return objectOnly ? "json_object" : "json_schema";
}

/** No `tool_choice` is sent, which Ollama lacks. */
export function bodyFor(connection: Connection, prompt: Prompt, stream: boolean): object {
  const { schema, tools = [] } = prompt;
  const mode = schema && jsonMode(connection);
  const system = schema && mode !== "json_schema" ? systemWithSchema(prompt) : prompt.system;
  return {
    model: connection.model,
    messages: [
      ...(system ? [{ role: "system", content: system }] : []),
      ...prompt.turns.flatMap((turn) => messagesFor(turn, connection)),
    ],
    [tokenLimitName(connection)]: prompt.maxTokens,
    temperature: prompt.temperature,
    reasoning_effort: prompt.effort,
    response_format: mode && { type: mode, ...(mode === "json_schema" && { json_schema: { name: "reply", schema } }) },
    ...(tools.length > 0 && {
      tools: tools.map(({ name, description, inputSchema }) => ({
        type: "function",
        function: { name, description, parameters: inputSchema },
      })),
    }),
    ...(stream && { stream }),
    ...(stream && !connection.quirks?.has("no_stream_options") && { stream_options: { include_usage: true } }),
  };
}
