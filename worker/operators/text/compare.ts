import { z } from "zod";
import { NUMBER } from "../../fields/types.ts";
import { toText, type Value } from "../../fields/values.ts";
import { plainWords } from "../../fields/words.ts";
import { operator } from "../../pipeline/operator.ts";
import { field, newField } from "../../pipeline/params.ts";
import { valueAt } from "../fields.ts";
import { adding } from "../model/inputs.ts";

/** How many of the text's runs of `n` words the reference also has, each counted no more often than it has it. */
function shared(text: string[], reference: string[], n: number): number {
  const runAt = (words: string[], at: number): string =>
    n === 1 ? (words[at] ?? "") : words.slice(at, at + n).join(" ");
  const left = new Map<string, number>();
  for (let at = 0; at + n <= reference.length; at++) {
    const run = runAt(reference, at);
    left.set(run, (left.get(run) ?? 0) + 1);
  }
  let count = 0;
  for (let at = 0; at + n <= text.length; at++) {
    const run = runAt(text, at);
    const unused = left.get(run);
    if (unused && ++count) left.set(run, unused - 1);
  }
  return count;
}

/** Sentence BLEU-4. Orders above the first add one to both counts, so that a short text does not score 0 outright. */
function bleu(text: string[], reference: string[]): number {
  const precisions = [1, 2, 3, 4].map(
    (n) => (shared(text, reference, n) + Number(n > 1)) / (Math.max(0, text.length - n + 1) + Number(n > 1)),
  );
  return Math.min(1, Math.exp(1 - reference.length / text.length)) * precisions.reduce((a, b) => a * b) ** (1 / 4);
}

const METRICS = {
  exact: (text: string[], reference: string[]) => Number(text.join(" ") === reference.join(" ")),
  f1: (text: string[], reference: string[]) => (2 * shared(text, reference, 1)) / (text.length + reference.length),
  bleu,
};

/** A minus sign or a decimal point is no mere punctuation: -5 is not 5. */
const wordsOf = (value: Value): string[] =>
  plainWords(
    toText(value)
      .replace(/(?<![\p{L}\p{N}])[-−](?=\d)/gu, "minus")
      .replace(/(?<=\d),(?=\d{3}\b)/g, "")
      .replace(/(?<=\d)\.(?=\d)/g, "point"),
  );

export const compare = operator({
  name: "compare",
  family: "text",
  summary: "Scores a text against a reference, from 0 to 1.",
  details:
    "Words are compared without case or punctuation. `f1` is their overlap, and `bleu` is sentence BLEU-4 with add-one smoothing. " +
    "Of a list of references the best counts. A null text scores 0, and a null reference fails the row. For maths, use `verify_answer`.",
  params: {
    field: field("The text to score.", { kinds: ["text", "number", "boolean"] }),
    reference: field("The right text, or a list of them.", {
      kinds: ["text", "number", "boolean", "list"],
      items: ["text", "number"],
    }),
    metric: z.enum(["exact", "f1", "bleu"]).default("f1").describe("How to score."),
    as: newField("The field for the score. By default, the metric's name.").optional(),
  },
  schema: ({ metric, as }, shaping) => adding(shaping, { [as ?? metric]: NUMBER }, as ? [] : [metric]),
  example: {
    params: { field: "answer", reference: "gold", metric: "f1" },
    input: [{ answer: "In late winter.", gold: "late winter" }],
    output: [{ answer: "In late winter.", gold: "late winter", f1: 0.8 }],
  },
  logic({ field: path, reference, metric, as = metric }, { input }) {
    const [textOf, referenceOf] = [valueAt(path, input), valueAt(reference, input)];
    return {
      kind: "rule",
      row(row) {
        const references = [referenceOf(row)].flat().filter((each) => each !== null);
        if (references.length === 0)
          throw new Error(`\`${reference}\` is null or empty, so there is nothing to compare with.`);
        const text = textOf(row);
        const words = text === null ? [] : wordsOf(text);
        const score = (each: Value) =>
          text === each ? 1 : words.length === 0 ? 0 : METRICS[metric](words, wordsOf(each));
        return { ...row, [as]: references.reduce((best: number, each) => Math.max(best, score(each)), 0) };
      },
    };
  },
});
