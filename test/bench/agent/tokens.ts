import { Tiktoken } from "js-tiktoken/lite";
import ranks from "js-tiktoken/ranks/o200k_base";

export const TOKENIZER = "o200k_base";

const tokenizer = new Tiktoken(ranks);

export const countTokens = (value) =>
  tokenizer.encode(typeof value === "string" ? value : JSON.stringify(value), "all").length;

/** Tool definitions as a model is given them. */
export const definitionsOf = (tools) =>
  tools.map(({ name, description, inputSchema }) => ({ name, description, input_schema: inputSchema }));

/**
 * Input tokens summed over the turns: each reads the tool definitions, the request, and all calls and results so
 * far. Every call is taken for a turn of its own, and one more turn writes the reply.
 */
export function inputTokens(tools, request, calls) {
  let context = countTokens(definitionsOf(tools)) + countTokens(request);
  let total = context;
  for (const { name, input, text } of calls) total += context += countTokens({ name, input }) + countTokens(text);
  return total;
}
