import { z } from "zod";
import { listOf, nullable, TEXT } from "../../fields/types.ts";
import type { Value } from "../../fields/values.ts";
import { drop } from "../../pipeline/logic.ts";
import { operator } from "../../pipeline/operator.ts";
import { field, newField } from "../../pipeline/params.ts";
import { valueAt, wrongKind } from "../fields.ts";
import { adding } from "../model/inputs.ts";
import { finalAnswer } from "./final-answer.ts";

export const extractAnswer = operator({
  name: "extract_answer",
  family: "reasoning",
  summary: "Takes the final answer from a worked solution, or from each of a list.",
  details:
    "`auto` takes the last `\\boxed{…}`; else what stands in `<answer>` tags or after the last `####`, `Answer:` or `the answer is`; " +
    "else the last number. `number` gives plain digits, and `choice` a letter from A to J. `<think>` blocks are skipped. " +
    "In a list, a solution with no answer gives null, and the row counts as missing only if all do.",
  params: {
    field: field("The solution, or a list of them.", { kinds: ["text", "list"], items: ["text"] }),
    pick: z.enum(["auto", "boxed", "number", "choice"]).default("auto").describe("What to look for."),
    missing: z.enum(["null", "drop"]).default("null").describe("What to do where there is none."),
    as: newField("The field for the answer, as text.").default("final_answer"),
  },
  schema({ field: path, missing, as }, shaping) {
    const type = shaping.typeOf(path);
    const answer = type.kind === "list" ? listOf(nullable(TEXT)) : type.kind === "mixed" ? type : TEXT;
    return adding(
      shaping,
      { [as]: missing === "null" && (type.kind !== "list" || type.nullable) ? nullable(answer) : answer },
      ["final_answer"],
    );
  },
  example: {
    params: { field: "solution" },
    input: [{ solution: "Half of 3 is \\boxed{\\frac{3}{2}}." }, { solution: "6 × 7 = 42\n#### 42" }],
    output: [
      { solution: "Half of 3 is \\boxed{\\frac{3}{2}}.", final_answer: "\\frac{3}{2}" },
      { solution: "6 × 7 = 42\n#### 42", final_answer: "42" },
    ],
  },
  logic({ field: path, pick, missing, as }, { input }) {
    const read = valueAt(path, input);
    const answerIn = (solution: Value): string | null => {
      if (solution !== null && typeof solution !== "string") throw wrongKind(path, solution, "text");
      return solution === null ? null : finalAnswer(solution, pick);
    };
    return {
      kind: "rule",
      row(row) {
        const value = read(row);
        const answer = Array.isArray(value) ? value.map(answerIn) : answerIn(value);
        if (missing === "drop" && [answer].flat().every((each) => each === null))
          return drop(`\`${path}\` has no final answer.`);
        return { ...row, [as]: answer };
      },
    };
  },
});
