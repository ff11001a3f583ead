import { z } from "zod";
import type { SelectLogic } from "../../pipeline/logic.ts";
import { operator } from "../../pipeline/operator.ts";
import { bitsFor, Sketches } from "./sketch.ts";
import {
  assertComparable,
  breathe,
  MAX_VECTORS,
  similarity,
  sizeNote,
  vectorField,
  vectorReader,
  type Vector,
} from "./vectors.ts";

export const dedupSemantic = operator({
  name: "dedup_semantic",
  family: "embeddings",
  summary: "After `embed`: drops rows that mean the same as an earlier one. Up to 10,000 rows.",
  details: `Each row is compared with those kept before it, so the first of its kind stays. ${sizeNote(MAX_VECTORS)}`,
  params: {
    field: vectorField("The vector that `embed` added."),
    threshold: z
      .number()
      .min(0.5)
      .max(1)
      .default(0.92)
      .describe("The cosine similarity at which a row is a duplicate."),
  },
  example: {
    params: {},
    input: [
      { text: "How do I reset it?", embedding: [0.6, 0.8] },
      { text: "How can it be reset?", embedding: [0.62, 0.78] },
      { text: "Where is my order?", embedding: [1, -0.1] },
    ],
    output: [
      { text: "How do I reset it?", embedding: [0.6, 0.8] },
      { text: "Where is my order?", embedding: [1, -0.1] },
    ],
  },
  logic: ({ field, threshold }, { input }): SelectLogic<Vector> => ({
    kind: "select",
    maxRows: MAX_VECTORS,
    key: vectorReader(field, input),
    async select(vectors) {
      assertComparable(vectors);
      const sketches = new Sketches(vectors.length);
      const bits = bitsFor(threshold);
      const kept: number[] = [];
      const verdicts: (true | string)[] = [];
      for (const [index, vector] of vectors.entries()) {
        if (index % 200 === 199) await breathe();
        sketches.set(index, vector);
        const twin = kept.find(
          (other) => sketches.within(index, other, bits) && similarity(vector, vectors[other]!) >= threshold,
        );
        if (twin === undefined) kept.push(index);
        verdicts.push(
          twin === undefined ||
            `Means the same as row ${twin + 1} (similarity ${similarity(vector, vectors[twin]!).toFixed(3)}).`,
        );
      }
      return verdicts;
    },
  }),
});
