import { z } from "zod";
import { listOf, objectOf, TEXT, withFields, type FieldType, type Schema } from "../../fields/types.ts";
import type { Row } from "../../fields/values.ts";
import { drop, type Outcome } from "../../pipeline/logic.ts";
import { operator, type ParamsOf } from "../../pipeline/operator.ts";
import { field, longText } from "../../pipeline/params.ts";
import { distinctNames, pickedSchema, picker } from "../structure/columns.ts";
import { contentAt, conversationAt, optionalAt, SPEAKERS, systemAt, type Turn } from "./conversation.ts";

const content = (description: string) => field(description, { kinds: ["text", "number", "boolean"] }).optional();

const params = {
  style: z.enum(["chat", "alpaca", "sharegpt", "preference"]).default("chat").describe("The layout."),
  prompt: content("What the user says."),
  response: content("What the assistant says; for `preference`, the chosen reply."),
  input: content("Material that goes with the prompt. It may be empty."),
  rejected: content("For `preference`, the worse reply."),
  messages: field("A whole conversation, or the turns before `prompt`, in chat or ShareGPT form.", {
    items: ["object"],
  }).optional(),
  system: longText("A system prompt, the same for every row.").optional(),
  system_field: content("Each row's own system prompt. Where it is empty, `system` is used."),
  keep: z.array(field("A field.")).max(100).optional().describe("Other fields to carry along."),
};

type Params = ParamsOf<typeof params>;

const MESSAGES = listOf(objectOf({ role: TEXT, content: TEXT }));

function fieldsOf({ style, messages, ...given }: Params): Record<string, FieldType> {
  const system = given.system ?? given.system_field;
  if (style === "chat") return { messages: MESSAGES };
  if (style === "sharegpt") return { conversations: listOf(objectOf({ from: TEXT, value: TEXT })) };
  if (style === "alpaca") return { instruction: TEXT, input: TEXT, output: TEXT, ...(system && { system: TEXT }) };
  const type = messages || system ? MESSAGES : TEXT;
  return { prompt: type, chosen: type, rejected: type };
}

function layout(given: Params, schema: Schema): (row: Row) => Row | string {
  const { style } = given;
  const system = (given.system ?? given.system_field) ? systemAt(given, schema) : undefined;
  const before = conversationAt(given, schema);
  const reader = (path?: string): ((row: Row) => string) => (path ? contentAt(path, schema) : () => "");
  const [prompt, response, rejected] = [reader(given.prompt), reader(given.response), reader(given.rejected)];
  const input = optionalAt(given.input, schema);
  const said = (text: string): Turn => ({ role: "assistant", content: text });
  const whole = (row: Row): Turn[] => (given.response ? [...before(row), said(response(row))] : before(row));
  if (style === "chat") return (row) => ({ messages: whole(row) });
  if (style === "sharegpt")
    return (row) => ({
      conversations: whole(row).map((turn) => ({ from: SPEAKERS.get(turn.role) ?? turn.role, value: turn.content })),
    });
  if (style === "alpaca")
    return (row) => ({
      instruction: prompt(row),
      input: input(row),
      output: response(row),
      ...(system && { system: system(row) }),
    });
  return (row) => {
    const [turns, better, worse] = [before(row), response(row), rejected(row)];
    if (better.trim() === worse.trim()) return "The chosen and rejected replies are the same.";
    if (given.messages || system) return { prompt: turns, chosen: [said(better)], rejected: [said(worse)] };
    return { prompt: turns[0]?.content ?? "", chosen: better, rejected: worse };
  };
}

export const format = operator({
  name: "format",
  family: "io",
  summary: "Lays rows out for training; other fields go, but for `keep`.",
  details:
    "`chat` gives `messages` of {role, content}; `sharegpt` gives `conversations` of {from, value}; `alpaca` gives " +
    "`instruction`, `input` and `output`. `preference` gives `prompt`, `chosen` and `rejected`: texts, or lists of messages " +
    "with a system prompt or `messages`. An empty prompt or reply fails its row, and a pair of equal replies is dropped.",
  params,
  schema(given, shaping) {
    const { style, messages, keep = [] } = given;
    const needed = {
      prompt: !messages || Boolean(given.input),
      response: !messages || style === "preference",
      rejected: style === "preference",
    };
    for (const name of ["prompt", "response", "rejected"] as const) {
      if (needed[name] && !given[name])
        shaping.unfinished(name, `Set \`${name}\`. ${params[name].unwrap().description}`);
    }
    if (messages && style === "alpaca")
      shaping.wrong("messages", "Alpaca holds one turn: set `prompt` and `response`, or use `chat`.");
    if (given.rejected && style !== "preference")
      shaping.wrong("rejected", "`rejected` needs `style` to be `preference`.");
    return distinctNames(
      [...withFields([], fieldsOf(given)), ...pickedSchema(keep, shaping)],
      shaping,
      "keep",
      "`rename` it first",
    );
  },
  example: {
    params: { style: "chat", prompt: "question", response: "answer", keep: ["id"] },
    input: [{ id: 1, question: "What is 6 × 7?", answer: "42", score: 5 }],
    output: [
      {
        messages: [
          { role: "user", content: "What is 6 × 7?" },
          { role: "assistant", content: "42" },
        ],
        id: 1,
      },
    ],
  },
  logic(given, { input }) {
    const lay = layout(given, input);
    const kept = given.keep && picker(given.keep, input);
    return {
      kind: "rule",
      row(row): Outcome {
        const laid = lay(row);
        return typeof laid === "string" ? drop(laid) : kept ? { ...laid, ...kept(row) } : laid;
      },
    };
  },
});
