import { transformJSONSchema } from "@anthropic-ai/sdk/lib/transform-json-schema";
import type * as Wire from "@anthropic-ai/sdk/resources/messages";
import { isObject } from "../../fields/values.ts";
import { nativeOf, systemWithSchema, type Connection, type Image, type Prompt, type Turn } from "./adapter.ts";

const CACHED = { type: "ephemeral" } as const;

/** About the 512 tokens below which nothing is cached. */
const CACHE_FROM_CHARS = 2000;

/** The API refuses a text block that is blank. */
const textBlocks = (text: string): Wire.TextBlockParam[] => (text.trim() ? [{ type: "text", text }] : []);

function imageBlock({ type, base64 }: Image): Wire.ImageBlockParam {
  return {
    type: "image",
    source: { type: "base64", media_type: type as Wire.Base64ImageSource["media_type"], data: base64 },
  };
}

function messageFor(turn: Turn, connection: Connection): Wire.MessageParam {
  if (turn.role === "tool") {
    const content = turn.results.map(
      ({ id, text, isError }) => ({ type: "tool_result", tool_use_id: id, content: text, is_error: isError }) as const,
    );
    return { role: "user", content };
  }
  if (turn.role === "user") {
    if ("text" in turn) return { role: "user", content: turn.text };
    const blocks = (part: string | Image) => (typeof part === "string" ? textBlocks(part) : [imageBlock(part)]);
    return { role: "user", content: turn.parts.flatMap<Wire.TextBlockParam | Wire.ImageBlockParam>(blocks) };
  }
  const calls = turn.toolCalls.map(
    ({ id, name, input }) => ({ type: "tool_use", id, name, input: isObject(input) ? input : {} }) as const,
  );
  const content = nativeOf(turn, connection) ?? [...textBlocks(turn.text), ...calls];
  return { role: "assistant", content } as Wire.MessageParam;
}

/** Structured output closes every object, which would leave one with no named properties always empty. */
function hasOpenObject(schema: unknown): boolean {
  if (typeof schema !== "object" || schema === null) return false;
  const open = isObject(schema) && [schema.type].flat().includes("object") && !schema.properties;
  return open || Object.values(schema).some(hasOpenObject);
}

function formatFor({ schema }: Prompt, { quirks }: Connection): Wire.JSONOutputFormat | undefined {
  if (!schema || quirks?.has("no_json_schema") || hasOpenObject(schema)) return undefined;
  try {
    return { type: "json_schema", schema: transformJSONSchema(schema) };
  } catch {
    // A value of any type cannot be expressed.
    return undefined;
  }
}

/** No temperature is sent: current models answer it with a 400. */
export function paramsFor(connection: Connection, prompt: Prompt): Wire.MessageCreateParamsNonStreaming {
  const { effort, tools } = prompt;
  const format = formatFor(prompt, connection);
  const system = (prompt.schema && !format ? systemWithSchema(prompt) : prompt.system) || undefined;
  return {
    model: connection.model,
    max_tokens: prompt.maxTokens,
    system:
      system && system.length >= CACHE_FROM_CHARS ? [{ type: "text", text: system, cache_control: CACHED }] : system,
    messages: prompt.turns.map((turn) => messageFor(turn, connection)).filter(({ content }) => content?.length),
    ...((format || effort) && { output_config: { format, effort } }),
    ...(prompt.keepReasoning &&
      !connection.quirks?.has("no_thinking") && { thinking: { type: "adaptive", display: "summarized" } }),
    ...(tools && { cache_control: CACHED }),
    ...(tools?.length && {
      tools: tools.map(({ name, description, inputSchema }) => ({
        name,
        description,
        input_schema: inputSchema as Wire.Tool.InputSchema,
      })),
    }),
  };
}
