import { z } from "zod";
import type { SelectLogic } from "../../pipeline/logic.ts";
import { operator } from "../../pipeline/operator.ts";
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

export const diverseSample = operator({
  name: "diverse_sample",
  family: "embeddings",
  summary: "After `embed`: keeps the n rows most unlike each other. Up to 10,000 rows.",
  details:
    "It starts from the first row and keeps adding the one least like any that it has, so filter out junk first: junk is " +
    `unlike everything. Rows stay in their order. ${sizeNote(MAX_VECTORS)}`,
  params: {
    n: z.int().min(1).max(3000).describe("How many rows to keep."),
    field: vectorField("The vector that `embed` added."),
  },
  example: {
    params: { n: 2 },
    input: [
      { text: "cats", embedding: [1, 0] },
      { text: "kittens", embedding: [0.9, 0.1] },
      { text: "tax law", embedding: [0, 1] },
    ],
    output: [
      { text: "cats", embedding: [1, 0] },
      { text: "tax law", embedding: [0, 1] },
    ],
  },
  logic: ({ n, field }, { input }): SelectLogic<Vector> => ({
    kind: "select",
    maxRows: MAX_VECTORS,
    key: vectorReader(field, input),
    async select(vectors) {
      assertComparable(vectors);
      if (vectors.length <= n) return vectors.map(() => true);
      const chosen = await farthestFirst(vectors, n);
      return vectors.map((vector) => chosen.has(vector) || `Not among the ${n} most varied rows.`);
    },
  }),
});

/**
 * A candidate's similarity to its nearest choice only rises as choices are added. So it is compared with the newer
 * choices only for as long as it could still beat the best candidate of the round, which saves most comparisons.
 */
async function farthestFirst(vectors: Vector[], n: number): Promise<Set<Vector>> {
  const candidates = vectors.map((vector) => ({ vector, nearest: -Infinity, compared: 0 }));
  const chosen: Vector[] = [];
  while (chosen.length < n) {
    if (chosen.length % 10 === 9) await breathe();
    let best = { index: 0, nearest: Infinity };
    for (const [index, candidate] of candidates.entries()) {
      while (candidate.compared < chosen.length && candidate.nearest < best.nearest) {
        candidate.nearest = Math.max(candidate.nearest, similarity(candidate.vector, chosen[candidate.compared++]!));
      }
      if (candidate.nearest < best.nearest) best = { index, nearest: candidate.nearest };
    }
    chosen.push(...candidates.splice(best.index, 1).map(({ vector }) => vector));
    candidates.sort((a, b) => a.nearest - b.nearest || 0);
  }
  return new Set(chosen);
}
