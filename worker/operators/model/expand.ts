import { z } from "zod";
import { TEXT } from "../../fields/types.ts";
import { InvalidReply } from "../../models/contract.ts";
import { operator } from "../../pipeline/operator.ts";
import { modelParams, newField, textField } from "../../pipeline/params.ts";
import { askObject, instructions, paragraphs } from "./ask.ts";
import { adding, textReader } from "./inputs.ts";
import { foldText } from "./quotes.ts";

const MODES = {
  similar:
    "Each is a new item of the same kind and difficulty as the seed, with a different setting and different details.",
  harder:
    "Each is a harder item of the same kind as the seed: it needs a further step, meets a further constraint or goes " +
    "deeper. It stays fair, and can still be answered.",
  paraphrase: "Each says just what the seed says, with every fact and number kept, in other words.",
  subtopics: "The seed is a topic. Each is a narrower topic within it, named in a few words.",
  tasks:
    "The seed is a topic. Each is a request that a real person might make of an assistant on that topic, and includes any " +
    "text or figures that it refers to. Vary the kind of task, the difficulty and the tone.",
};

export const expand = operator({
  name: "expand",
  family: "model",
  summary: "Makes n new texts from a seed, a row for each.",
  details:
    "One call a seed. Each new row keeps the seed's other fields, so an answer that belonged to the seed does not belong " +
    "to the new text. A reply that repeats itself or the seed is asked for again.",
  params: {
    ...modelParams,
    field: textField("The seed: an example, or for `subtopics` and `tasks` a topic."),
    mode: z
      .enum(["similar", "harder", "paraphrase", "subtopics", "tasks"])
      .default("similar")
      .describe("What to make of the seed."),
    n: z.int().min(1).max(50).default(3).describe("How many new texts for each seed."),
    as: newField("The field for the new text.").default("variant"),
    instructions,
  },
  schema: ({ as }, shaping) => adding(shaping, { [as]: TEXT }, ["variant"]),
  example: {
    params: { model: "default", field: "topic", mode: "tasks", n: 2, as: "instruction" },
    input: [{ topic: "Bread" }],
    replies: ['{"items": ["Why is my loaf dense?", "Scale 500 g of flour at 70% hydration to 800 g."]}'],
    output: [
      { topic: "Bread", instruction: "Why is my loaf dense?" },
      { topic: "Bread", instruction: "Scale 500 g of flour at 70% hydration to 800 g." },
    ],
  },
  logic(params, { input }) {
    const { mode, n, as } = params;
    const seedOf = textReader(params.field, input);
    const shape = z.object({ items: z.array(z.string().trim().min(1)).length(n) });
    const task = paragraphs(
      `Write exactly ${n} new ${n === 1 ? "item" : "items"} from the seed. ${MODES[mode]}`,
      "Each must make sense to someone who sees neither the seed nor the others, and differ from them all. Do not number or answer them.",
    );
    return {
      kind: "task",
      async row(row, models) {
        const seed = seedOf(row);
        const { items } = await askObject(models, params, { task, material: [["seed", seed]] }, shape, (reply) => {
          if (new Set([seed, ...reply.items].map(foldText)).size <= n) {
            throw new InvalidReply("The items must all differ from each other and from the seed.");
          }
        });
        return items.map((item) => ({ ...row, [as]: item }));
      },
    };
  },
});
