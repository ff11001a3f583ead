import { crc32 } from "node:zlib";
import type { Call, Scripted } from "./stand-in.ts";

const pieces = (text = "") => text.match(/[^]{1,7}/gu) ?? [];

const ERROR_TYPES = { 400: "invalid_request_error", 401: "authentication_error", 429: "rate_limit_error" };

const errorOf = ({ status, error }: Scripted) => ({
  type: error?.type ?? ERROR_TYPES[status!] ?? "api_error",
  message: error?.message ?? `Scripted ${status}`,
});

/** Texts that share their words get near vectors. */
export function bagOfWords(text: string): number[] {
  const vector = Array.from({ length: 64 }, () => 0);
  for (const word of text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [""]) vector[crc32(word) % 64]++;
  const length = Math.hypot(...vector);
  return vector.map((value) => value / length);
}

export const openAiWire = {
  error: (reply: Scripted) => ({ error: { ...errorOf(reply), code: reply.error?.code } }),

  reply(call: Call, { text, reasoning, toolCalls, stop, usage }: Scripted) {
    const tool_calls = toolCalls?.map(({ name, input }, index) => ({
      id: `call_${call.index}_${index}`,
      type: "function",
      function: { name, arguments: typeof input === "string" ? input : JSON.stringify(input) },
    }));
    const finish_reason = stop === "refusal" ? "content_filter" : (stop ?? (toolCalls ? "tool_calls" : "stop"));
    return {
      choices: [{ index: 0, message: { role: "assistant", content: text, reasoning, tool_calls }, finish_reason }],
      usage: { prompt_tokens: usage!.input, completion_tokens: usage!.output },
    };
  },

  events(call: Call, scripted: Scripted): string[] {
    const { choices, usage } = openAiWire.reply(call, scripted);
    const { message, finish_reason } = choices[0];
    const deltas = [
      { role: "assistant" },
      ...pieces(message.reasoning).map((reasoning) => ({ reasoning })),
      ...pieces(message.content).map((content) => ({ content })),
      ...(message.tool_calls ?? []).flatMap(({ id, function: { name, arguments: text } }, index) => [
        { tool_calls: [{ index, id, type: "function", function: { name, arguments: "" } }] },
        ...pieces(text).map((piece) => ({ tool_calls: [{ index, function: { arguments: piece } }] })),
      ]),
    ];
    const chunks = [
      ...deltas.map((delta) => ({ choices: [{ index: 0, delta }] })),
      { choices: [{ index: 0, delta: {}, finish_reason }] },
      { choices: [], usage },
    ];
    return [...chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`), "data: [DONE]\n\n"];
  },

  embeddings({ input }: Call, { vectors, usage, disturb = (items) => items }: Scripted) {
    const data = (vectors ?? input.map(bagOfWords)).map((embedding, index) => ({ index, embedding }));
    return { data: disturb(data), usage: { prompt_tokens: usage!.input } };
  },
};

export const anthropicWire = {
  error: (reply: Scripted) => ({
    type: "error",
    error: { ...errorOf(reply), details: reply.error?.code && { error_code: reply.error.code } },
  }),

  reply: (call: Call, { text, reasoning, toolCalls, stop, usage }: Scripted) => ({
    id: `msg_${call.index}`,
    type: "message",
    role: "assistant",
    model: call.body.model,
    content: [
      ...(reasoning ? [{ type: "thinking", thinking: reasoning, signature: "signed" }] : []),
      ...(text ? [{ type: "text", text }] : []),
      ...(toolCalls ?? []).map((tool, index) => ({ type: "tool_use", id: `call_${call.index}_${index}`, ...tool })),
    ] as any[],
    stop_reason: stop === "length" ? "max_tokens" : (stop ?? (toolCalls ? "tool_use" : "end_turn")),
    usage: { input_tokens: usage!.input, output_tokens: usage!.output },
  }),

  events(call: Call, scripted: Scripted): string[] {
    const { content, stop_reason, usage, ...message } = anthropicWire.reply(call, scripted);
    const blocks = content.flatMap((block, index) => {
      const [empty, deltas] = {
        text: () => [{ text: "" }, pieces(block.text).map((text) => ({ type: "text_delta", text }))],
        thinking: () => [{ thinking: "" }, [{ type: "thinking_delta", thinking: block.thinking }]],
        tool_use: () => [
          { input: {} },
          pieces(JSON.stringify(block.input)).map((partial_json) => ({ type: "input_json_delta", partial_json })),
        ],
      }[block.type]();
      return [
        { type: "content_block_start", index, content_block: { ...block, ...empty } },
        ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
        { type: "content_block_stop", index },
      ];
    });
    return [
      { type: "message_start", message: { ...message, content: [], usage: { ...usage, output_tokens: 0 } } },
      ...blocks,
      { type: "message_delta", delta: { stop_reason }, usage: { output_tokens: usage.output_tokens } },
      { type: "message_stop" },
    ].map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
  },
};
