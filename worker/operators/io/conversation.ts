import type { Schema } from "../../fields/types.ts";
import { isObject, toText, type Row, type Value } from "../../fields/values.ts";
import { valueAt, wrongKind } from "../fields.ts";

export type Turn = { role: string; content: string };

export interface ConversationFields {
  system?: string;
  system_field?: string;
  messages?: string;
  prompt?: string;
  input?: string;
}

/** Each chat role and its name in ShareGPT. */
export const SPEAKERS = new Map([
  ["system", "system"],
  ["user", "human"],
  ["assistant", "gpt"],
  ["tool", "observation"],
]);
const ROLES = new Map<Value | undefined, string>(
  [...SPEAKERS].flatMap(([role, speaker]) => [
    [role, role],
    [speaker, role],
  ]),
);

/** An empty text fails its row: it would teach a model to say nothing. */
export function contentAt(path: string, schema: Schema): (row: Row) => string {
  const read = valueAt(path, schema);
  return (row) => {
    const value = read(row);
    if (value === null || (typeof value === "string" && !value.trim())) throw new Error(`\`${path}\` is empty.`);
    return toText(value);
  };
}

/** For a text that a row may go without. */
export function optionalAt(path: string | undefined, schema: Schema): (row: Row) => string {
  const read = path === undefined ? () => null : valueAt(path, schema);
  return (row) => toText(read(row) ?? "");
}

function turnsAt(path: string, schema: Schema): (row: Row) => Turn[] {
  const read = valueAt(path, schema);
  return (row) => {
    const items = read(row);
    if (!Array.isArray(items)) throw wrongKind(path, items, "a list of messages");
    return items.map((item, at) => {
      const { role, from, content, value, tool_calls: calls }: Row = isObject(item) ? item : {};
      if (Array.isArray(calls) && calls.length > 0)
        throw new Error(`\`${path}[${at}]\` has \`tool_calls\`, which this layout would lose.`);
      const turn = { role: ROLES.get(role ?? from), content: content ?? value };
      if (turn.role && typeof turn.content === "string") return turn as Turn;
      throw new Error(
        `\`${path}[${at}]\` is not a message: it needs text in \`content\`, and a \`role\` of ${[...SPEAKERS.keys()].join(", ")}.`,
      );
    });
  };
}

/** The row's own system prompt, or else the node's. */
export function systemAt({ system = "", system_field }: ConversationFields, schema: Schema): (row: Row) => string {
  const own = optionalAt(system_field, schema);
  return (row) => (own(row).trim() ? own(row) : system);
}

/** All that comes before the response: the system prompt, earlier messages, then the prompt with its input. */
export function conversationAt(fields: ConversationFields, schema: Schema): (row: Row) => Turn[] {
  const earlier = fields.messages ? turnsAt(fields.messages, schema) : () => [];
  const prompt = fields.prompt ? contentAt(fields.prompt, schema) : undefined;
  const input = optionalAt(fields.input, schema);
  const systemOf = systemAt(fields, schema);
  return (row) => {
    const turns: Turn[] = earlier(row);
    const system = systemOf(row);
    if (system && turns[0]?.role !== "system") turns.unshift({ role: "system", content: system });
    const extra = input(row);
    if (prompt) turns.push({ role: "user", content: extra.trim() ? `${prompt(row)}\n\n${extra}` : prompt(row) });
    return turns;
  };
}
