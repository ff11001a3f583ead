import { z } from "zod";
import { listOf, TEXT } from "../../fields/types.ts";
import { drop, fail } from "../../pipeline/logic.ts";
import { operator } from "../../pipeline/operator.ts";
import { advanced, modelParams, textField } from "../../pipeline/params.ts";
import { askObject, instructions, paragraphs } from "./ask.ts";
import { adding, checkImages, imageReader, imagesParam, textReader } from "./inputs.ts";
import { quoteFinder } from "./quotes.ts";

const ADDED = { question: TEXT, answer: TEXT, evidence: listOf(TEXT) };

const filled = z.string().trim().min(1);

export const qa = operator({
  name: "qa",
  family: "model",
  summary: "Writes up to n grounded pairs from a passage, a row for each: adds question, answer, evidence.",
  details:
    "`evidence` lists the quotations that support the answer, in the passage's own characters. A pair fails, alone, if one " +
    "of its quotations is not in the passage (case and spacing aside). A passage with nothing to ask about is dropped. " +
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
    replies: ['{"pairs": [{"evidence": ["It holds too little water for microbes."], "question": "Why does honey keep?", "answer": "It is too dry for microbes."}]}'],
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
    const task = paragraphs(
      `Write ${n} question-and-answer ${n === 1 ? "pair" : "pairs"} on what matters most in the passage, each on a different point. ` +
        "Write fewer, or none, only if it holds too little of substance.",
      'A question must be clear to someone who has not seen the passage: it names its subject, and never says "the text" or "above". ' +
        "An answer is complete, and claims only what the passage says.",
      hops > 1 && `Each question must need ${hops} facts from different places in the passage, so that no one sentence answers it.`,
      `As evidence, copy ${hops > 1 ? "the sentence behind each of those facts" : "the sentence or sentences that support the answer"}, ` +
        "character for character. Each quotation is one unbroken stretch of the passage, with nothing shortened, corrected or translated.",
    );
    return {
      kind: "task",
      async row(row, models) {
        const passage = passageOf(row);
        const { pairs } = await askObject(models, params, { task, material: [["passage", passage]], images: imagesOf(row) }, shape);
        if (pairs.length === 0) return drop(`The model found nothing to ask about in \`${field}\`.`);
        const find = quoteFinder(passage);
        return pairs.map(({ question, answer, evidence }) => {
          const written = { ...row, question, answer, evidence };
          const found = new Set<string>();
          for (const quote of evidence) {
            const place = find(quote);
            if (!place) return fail(`This quotation is not in \`${field}\`: ${JSON.stringify(quote.slice(0, 200))}`, written);
            found.add(passage.slice(place.start, place.end));
          }
          if (found.size < hops) return fail(`The pair rests on fewer than ${hops} different quotations.`, written);
          return { ...written, evidence: [...found] };
        });
      },
    };
  },
});
