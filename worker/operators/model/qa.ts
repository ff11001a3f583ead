import { z } from "zod";
import { listOf, TEXT } from "../../fields/types.ts";
import type { Row } from "../../fields/values.ts";
import { Halt, InvalidReply } from "../../models/contract.ts";
import { drop, fail, type Verdict } from "../../pipeline/logic.ts";
import { operator } from "../../pipeline/operator.ts";
import { advanced, modelParams, textField } from "../../pipeline/params.ts";
import { allCalls, askObject, instructions, type Material, paragraphs } from "./ask.ts";
import { adding, checkImages, imageReader, imagesParam, textReader } from "./inputs.ts";
import { quoteFinder } from "./quotes.ts";

const ADDED = { question: TEXT, answer: TEXT, evidence: listOf(TEXT) };

const filled = z.string().trim().min(1);

export const qa = operator({
  name: "qa",
  family: "model",
  summary: "Writes up to n grounded pairs from a passage, a row for each: adds question, answer, evidence.",
  details:
    "`evidence` lists the quotations that support the answer, in the passage's own characters. A pair with a quotation " +
    "that is not in the passage (case and spacing aside) is asked for again, and then fails alone. A passage with nothing to ask about is dropped. " +
    "Each row keeps the passage's fields, such as its file, pages and `chunk_id`. `chunk` long texts first.",
  params: {
    ...modelParams,
    field: textField("The passage."),
    n: z.int().min(1).max(30).default(3).describe("The most pairs from one passage."),
    hops: z.int().min(1).max(4).default(1).describe("How many separate facts of the passage each answer must combine."),
    instructions,
    images: advanced(imagesParam),
  },
  schema(params, shaping) {
    checkImages(params, shaping);
    return adding(shaping, ADDED, Object.keys(ADDED), "field");
  },
  example: {
    params: { model: "default", field: "text", n: 1 },
    input: [{ text: "Honey keeps for years. It holds too little water for microbes." }],
    replies: [
      '{"pairs": [{"evidence": ["It holds too little water for microbes."], "question": "Why does honey keep?", "answer": "It is too dry for microbes."}]}',
    ],
    output: [
      {
        text: "Honey keeps for years. It holds too little water for microbes.",
        question: "Why does honey keep?",
        answer: "It is too dry for microbes.",
        evidence: ["It holds too little water for microbes."],
      },
    ],
  },
  logic(params, { input }) {
    const { field, n, hops } = params;
    const passageOf = textReader(field, input);
    const imagesOf = imageReader(params.images, input);
    const pair = z.object({ evidence: z.array(filled).min(hops), question: filled, answer: filled });
    const shape = z.object({ pairs: z.array(pair).max(n) });
    const rules = paragraphs(
      'A question must be clear to someone who has not seen the passage: it names its subject, and never says "the text" or "above". ' +
        "An answer is complete, and claims only what the passage says.",
      hops > 1 &&
        `Each question must need ${hops} facts from different places in the passage, so that no one sentence answers it.`,
      `As evidence, copy ${hops > 1 ? "the sentence behind each of those facts" : "the sentence or sentences that support the answer"}, ` +
        "character for character. Each quotation is one unbroken stretch of the passage, with nothing shortened, corrected or translated.",
    );
    const task = paragraphs(
      `Write ${n} question-and-answer ${n === 1 ? "pair" : "pairs"} on what matters most in the passage, each on a different point. ` +
        "Write fewer, or none, only if it holds too little of substance.",
      rules,
    );
    const again = paragraphs(
      "A pair on this question was refused for the fault given. Write it anew, changing the question if the passage does not answer it.",
      rules,
    );
    return {
      kind: "task",
      async row(row, models) {
        const passage = passageOf(row);
        const images = imagesOf(row);
        const { pairs } = await askObject(models, params, { task, material: [["passage", passage]], images }, shape);
        if (pairs.length === 0) return drop(`The model found nothing to ask about in \`${field}\`.`);
        const find = quoteFinder(passage);
        const grounded = (written: z.output<typeof pair>): Row => {
          const found = new Set<string>();
          for (const quote of written.evidence) {
            const place = find(quote);
            if (!place)
              throw new InvalidReply(`This quotation is not in the passage: ${JSON.stringify(quote.slice(0, 200))}`);
            found.add(passage.slice(place.start, place.end));
          }
          if (found.size < hops) throw new InvalidReply(`The pair rests on fewer than ${hops} different quotations.`);
          return { ...row, question: written.question, answer: written.answer, evidence: [...found] };
        };
        // The first reply stays cached, so a retry keeps its sound pairs and pays only to mend the others.
        const mended = async (written: z.output<typeof pair>): Promise<Row | Verdict> => {
          try {
            return grounded(written);
          } catch (flaw) {
            const { message } = flaw as Error;
            const material: Material = [
              ["passage", passage],
              ["question", written.question],
              ["fault", message],
            ];
            return askObject(models, params, { task: again, material, images }, pair, grounded).then(
              grounded,
              (error: unknown) => {
                if (error instanceof Halt) throw error;
                return fail(`${message} It could not be mended: ${(error as Error).message}`, { ...row, ...written });
              },
            );
          }
        };
        return allCalls(pairs.map(mended));
      },
    };
  },
});
