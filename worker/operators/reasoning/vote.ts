import { z } from "zod";
import { NUMBER, TEXT } from "../../fields/types.ts";
import { drop } from "../../pipeline/logic.ts";
import { operator } from "../../pipeline/operator.ts";
import { field, newField } from "../../pipeline/params.ts";
import { valueAt, wrongKind } from "../fields.ts";
import { adding } from "../model/inputs.ts";
import { answerText, readAnswer, sameAnswer, type Answer } from "./equivalence.ts";

/** Each different answer is compared with those before it. */
const MAX_DIFFERENT = 256;

function tally(answers: string[]): { text: string; votes: number; first: number }[] {
  const candidates: { text: string; answer: Answer; votes: number; first: number }[] = [];
  const texts = [...new Set(answers)].filter(Boolean);
  if (texts.length > MAX_DIFFERENT) throw new Error(`There may be at most ${MAX_DIFFERENT} different answers.`);
  for (const text of texts) {
    const answer = readAnswer(text);
    const votes = answers.filter((each) => each === text).length;
    const same = candidates.find((candidate) => sameAnswer(answer, candidate.answer));
    if (same) same.votes += votes;
    else candidates.push({ text, answer, votes, first: answers.indexOf(text) });
  }
  return candidates.sort((a, b) => b.votes - a.votes);
}

export const vote = operator({
  name: "vote",
  family: "reasoning",
  summary: "Adds a list's commonest answer, with <as>_share and <as>_index.",
  details:
    "Answers are read and compared as by `verify_answer`. A tie goes to the earliest. Null and blank answers win no vote, but count " +
    "in the share. The index is that of the first winning item, so `solutions[majority_index]` is a solution that reached it. " +
    "A row with no answers is dropped.",
  params: {
    field: field("The list of answers.", { items: ["text", "number", "boolean"] }),
    min_share: z
      .number()
      .min(0)
      .max(1)
      .optional()
      .describe("Drops a row whose winner has a smaller share of the list."),
    as: newField("The field for the winner, as text.").default("majority"),
  },
  schema: ({ as }, shaping) =>
    adding(shaping, { [as]: TEXT, [`${as}_share`]: NUMBER, [`${as}_index`]: NUMBER }, [
      "majority",
      `${as}_share`,
      `${as}_index`,
    ]),
  example: {
    params: { field: "answers" },
    input: [{ answers: ["2", "1/2", "0.5", "\\frac{1}{2}"] }],
    output: [
      { answers: ["2", "1/2", "0.5", "\\frac{1}{2}"], majority: "1/2", majority_share: 0.75, majority_index: 1 },
    ],
  },
  logic({ field: path, min_share = 0, as }, { input }) {
    const read = valueAt(path, input);
    const [shareName, indexName] = [`${as}_share`, `${as}_index`];
    return {
      kind: "rule",
      row(row) {
        const items = read(row) ?? [];
        if (!Array.isArray(items)) throw wrongKind(path, items, "a list");
        const [winner] = tally(items.map((item) => answerText(item ?? "")));
        if (!winner) return drop(`\`${path}\` holds no answer.`);
        const share = winner.votes / items.length;
        if (share < min_share) return drop(`Only ${winner.votes} of ${items.length} answers agree.`);
        return { ...row, [as]: winner.text, [shareName]: share, [indexName]: winner.first };
      },
    };
  },
});
