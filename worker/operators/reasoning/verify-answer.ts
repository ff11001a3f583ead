import { z } from "zod";
import { BOOLEAN } from "../../fields/types.ts";
import { operator } from "../../pipeline/operator.ts";
import { advanced, field, newField } from "../../pipeline/params.ts";
import { valueAt } from "../fields.ts";
import { adding } from "../model/inputs.ts";
import { answerText, readAnswer, sameAnswer } from "./equivalence.ts";

const answerField = (description: string) => field(description, { kinds: ["text", "number", "boolean"] });

export const verifyAnswer = operator({
  name: "verify_answer",
  family: "reasoning",
  summary: "Adds whether an answer equals the expected one in value: 1/2 = 0.5.",
  details:
    "It reads numbers with commas, currency and units, percentages, fractions, roots, powers, simple formulas and tuples, plain or " +
    "in LaTeX. Anything else is compared as text, without case. Where a field holds a solution with a marked answer (`\\boxed`, " +
    "`####`, `Answer:`), that is used; for unmarked ones, add `extract_answer`. A null answer is wrong, and an empty expected one " +
    "fails the row. To keep only the right rows, add `filter`.",
  params: {
    field: answerField("The answer to check."),
    expected: answerField("The right answer."),
    as: newField("The field for true or false.").default("correct"),
    tolerance: advanced(
      z.number().min(0).max(1).default(0).describe("How far off it may be, as a share of the right answer."),
    ),
  },
  schema: ({ as }, shaping) => adding(shaping, { [as]: BOOLEAN }, ["correct"]),
  example: {
    params: { field: "answer", expected: "gold" },
    input: [
      { answer: "\\frac{3}{2}", gold: "1.5" },
      { answer: "$1,200", gold: "120" },
    ],
    output: [
      { answer: "\\frac{3}{2}", gold: "1.5", correct: true },
      { answer: "$1,200", gold: "120", correct: false },
    ],
  },
  logic({ field: path, expected, as, tolerance }, { input }) {
    const [givenOf, expectedOf] = [valueAt(path, input), valueAt(expected, input)];
    return {
      kind: "rule",
      row(row) {
        const [given, right] = [answerText(givenOf(row) ?? ""), answerText(expectedOf(row) ?? "")];
        if (!right) throw new Error(`\`${expected}\` is empty, so there is nothing to check against.`);
        return {
          ...row,
          [as]: given === right || (given !== "" && sameAnswer(readAnswer(given), readAnswer(right), tolerance)),
        };
      },
    };
  },
});
