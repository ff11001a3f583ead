import { z } from "zod";
import { listOf, objectOf, TEXT } from "../../fields/types.ts";
import { operator } from "../../pipeline/operator.ts";
import { modelParams, newField, textField } from "../../pipeline/params.ts";
import { askText, instructions, settingsOf, type Material } from "./ask.ts";
import { adding, textReader } from "./inputs.ts";
import { readText } from "./reply.ts";

type Turn = { role: "user" | "assistant"; content: string };

const AS_USER =
  "You play a person who is talking to an assistant. Reply with that person's message alone, as they would type it.";
const OPEN = `${AS_USER} Open the conversation with a specific question or request on the topic, clear to someone who has not seen the topic.`;
const FOLLOW =
  `${AS_USER} Write their next message. It builds on the assistant's last reply: it digs into a detail, doubts a claim, ` +
  "adds a circumstance or asks for the next step. It repeats nothing, and is not mere thanks or a goodbye.";

export const dialogue = operator({
  name: "dialogue",
  family: "model",
  summary: "Simulates a chat of several turns, as a list of {role, content}.",
  details:
    "Each message is a call of its own, so the assistant answers as it would in a real chat and sees only the messages. " +
    "`system` is the assistant's system prompt; `instructions` steer the simulated user.",
  params: {
    ...modelParams,
    field: textField("What the conversation starts from."),
    start: z
      .enum(["topic", "message"])
      .default("topic")
      .describe("Whether the field is a topic, or the user's first message itself."),
    turns: z.int().min(1).max(10).default(3).describe("How many times the assistant replies."),
    as: newField("The field for the messages.").default("messages"),
    instructions,
  },
  schema: ({ as }, shaping) => adding(shaping, { [as]: listOf(objectOf({ role: TEXT, content: TEXT })) }, ["messages"]),
  example: {
    params: { model: "default", field: "topic", turns: 1 },
    input: [{ topic: "Houseplants" }],
    replies: ["How often should I water a cactus?", "When its soil is dry right through."],
    output: [
      {
        topic: "Houseplants",
        messages: [
          { role: "user", content: "How often should I water a cactus?" },
          { role: "assistant", content: "When its soil is dry right through." },
        ],
      },
    ],
  },
  logic(params, { input }) {
    const seedOf = textReader(params.field, input);
    const user = { ...params, system: undefined };
    return {
      kind: "task",
      async row(row, models) {
        const seed = seedOf(row);
        const topic: Material = params.start === "topic" ? [["topic", seed]] : [];
        const messages: Turn[] = [];
        for (let turn = 0; turn < params.turns; turn++) {
          const material: Material = [
            ...topic,
            ...messages.map(({ role, content }): Material[number] => [role, content]),
          ];
          const said =
            material.length === 0 ? seed : await askText(models, user, { task: turn === 0 ? OPEN : FOLLOW, material });
          messages.push({ role: "user", content: said });
          const answer = await models.ask({ ...settingsOf(params), messages: [...messages] }, readText);
          messages.push({ role: "assistant", content: answer.trim() });
        }
        return { ...row, [params.as]: messages };
      },
    };
  },
});
