import { z } from "zod";
import { parsePath, readPath } from "../../fields/path.ts";
import { operator } from "../../pipeline/operator.ts";
import { textField } from "../../pipeline/params.ts";

const TEXT = "The harbour office opens at six and the first ferry to the islands leaves half an hour after that every";

export const dedupNear = operator({
  name: "dedup_near",
  family: "duplicates",
  summary: "Keeps the first of the texts that are worded nearly alike.",
  details:
    "Likeness is the Jaccard similarity of word 5-grams, in lower case. MinHash finds candidates, and each is then " +
    "measured, so no row is dropped below the threshold; of pairs right at it, under 1% are missed. A text of fewer " +
    "than five words matches only the same words, and a null matches nothing. It handles 2,000,000 rows.",
  params: {
    field: textField("The text to compare."),
    threshold: z.number().min(0.1).max(1).default(0.8).describe("The similarity at which a row is a duplicate."),
  },
  example: {
    params: { field: "text" },
    input: [{ text: `${TEXT} day` }, { text: `${TEXT} morning` }, { text: "No ferry runs in January." }],
    output: [{ text: `${TEXT} day` }, { text: "No ferry runs in January." }],
  },
  logic({ field, threshold }, { input }) {
    const path = parsePath(field, input);
    return {
      kind: "similar",
      maxRows: 2_000_000,
      threshold,
      text(row) {
        const text = readPath(row, path);
        return typeof text === "string" ? text : null;
      },
      repeat: (first, similarity) => `Near duplicate of row ${first} (similarity ${similarity.toFixed(2)}).`,
    };
  },
});
