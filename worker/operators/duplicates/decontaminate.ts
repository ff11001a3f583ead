import { z } from "zod";
import { plainWords } from "../../fields/words.ts";
import { drop, Fatal } from "../../pipeline/logic.ts";
import { operator } from "../../pipeline/operator.ts";
import { textField } from "../../pipeline/params.ts";
import { textAt } from "../fields.ts";
import { HashSet, Runs } from "../text/runs.ts";

const MAX_ROWS = 200_000;
const MAX_RUNS = 3_000_000;
/** A reference text shorter than this is too common to count inside a longer one. */
const TELLING = 6;

export const decontaminate = operator({
  name: "decontaminate",
  family: "duplicates",
  summary: "Drops rows that share a run of words with a benchmark at port `reference`.",
  details:
    "Case, punctuation and spacing do not count. A reference text shorter than `ngram` matches a row that holds all of it or, " +
    `if it has fewer than ${TELLING} words, a row that equals it. The reference may have ${MAX_ROWS.toLocaleString("en")} rows and ` +
    `${MAX_RUNS / 1e6} million different runs. Translations and paraphrases are not found. A row whose text is null is kept.`,
  inputs: ["in", "reference"],
  params: {
    field: textField("The text to check."),
    reference_field: textField("The benchmark's text. By default, the same name.", "reference").optional(),
    ngram: z.int().min(2).max(50).default(13).describe("How many words in a row must be the same."),
  },
  schema({ field, reference_field }, shaping) {
    if (!reference_field && shaping.typeOf(field, "reference").kind !== "text") {
      const names = shaping
        .inputAt("reference")
        .filter(({ type }) => type.kind === "text")
        .map(({ name }) => `\`${name}\``);
      shaping.unfinished(
        "reference_field",
        `Set \`reference_field\`: the benchmark has no text \`${field}\`. It has ${names.join(", ") || "no text"}.`,
      );
    }
    return shaping.input;
  },
  example: {
    params: { field: "question", ngram: 5 },
    input: {
      in: [{ question: "Quick: how many legs have three spiders?" }, { question: "How many days are in May?" }],
      reference: [{ question: "How many legs have three spiders?" }],
    },
    output: [{ question: "How many days are in May?" }],
  },
  logic({ field, reference_field = field, ngram }, { input, inputAt }) {
    const [textOf, referenceOf] = [textAt(field, input), textAt(reference_field, inputAt("reference"))];
    const known = new HashSet();
    const lengths = new Set<number>();
    return {
      kind: "lookup",
      port: "reference",
      maxRows: MAX_ROWS,
      add(row) {
        const words = plainWords(referenceOf(row) ?? "");
        if (words.length === 0) return;
        const n = Math.min(ngram, words.length);
        lengths.add(n);
        for (const hash of new Runs(words).hashes(n)) {
          if (known.add(hash) && known.size > MAX_RUNS)
            throw new Fatal(
              `The reference has more than ${MAX_RUNS / 1e6} million different runs of words: check against it in parts, one node each.`,
            );
        }
      },
      row(row) {
        const runs = new Runs(plainWords(textOf(row) ?? ""));
        for (const n of lengths) {
          if (n < Math.min(TELLING, ngram) && n !== runs.words.length) continue;
          const at = runs.hashes(n).findIndex((hash) => known.has(hash));
          if (at >= 0)
            return drop(
              `The reference also has "${runs.words
                .slice(at, at + n)
                .join(" ")
                .slice(0, 300)}".`,
            );
        }
        return row;
      },
    };
  },
});
