import fc from "fast-check";
import { expect, test } from "vitest";
import { listOf, NUMBER } from "../../worker/fields/types.ts";
import { operators } from "../../worker/operators/index.ts";
import { Fatal } from "../../worker/pipeline/logic.ts";
import { parseParams } from "../../worker/pipeline/parameters.ts";

const input = [{ name: "embedding", type: listOf(NUMBER) }];
const logicOf = (name, params) =>
  operators.get(name).logic(parseParams(operators.get(name), params), {
    input,
    inputAt: () => [...input, { name: "id", type: NUMBER }],
  });

async function kept(name, params, vectors) {
  const logic = logicOf(name, params);
  const verdicts = await logic.select(vectors.map((embedding) => logic.key({ embedding })));
  return verdicts.flatMap((verdict, index) => (verdict === true ? index : []));
}

const dot = (a, b) => a.reduce((sum, one, index) => sum + one * b[index], 0);
const cosine = (a, b) => dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));

/** Vectors around a few centres, at distances on both sides of a usual threshold. */
function clustered(count, dimensions) {
  const noise = fc.sample(fc.noBias(fc.integer({ min: -1000, max: 1000 })), {
    seed: 1,
    numRuns: (count + 20) * dimensions,
  });
  const random = (index) => noise.slice(index * dimensions, (index + 1) * dimensions);
  return Array.from({ length: count }, (_, index) => {
    const centre = random(count + (index % 20));
    return random(index).map((one, at) => centre[at] + one * (0.1 + (index % 7) / 10));
  });
}

test.each([3, 96])("dedup_semantic keeps what comparing every pair keeps, in %i dimensions", async (dimensions) => {
  const vectors = clustered(200, dimensions);
  const expected = [];
  for (const [index, vector] of vectors.entries()) {
    if (expected.every((other) => cosine(vector, vectors[other]) < 0.9)) expected.push(index);
  }
  expect(await kept("dedup_semantic", { threshold: 0.9 }, vectors)).toEqual(expected);
});

test("diverse_sample picks what plain farthest-first picks", async () => {
  const vectors = clustered(200, 48);
  const chosen = [0];
  while (chosen.length < 30) {
    const nearest = vectors.map((vector) => Math.max(...chosen.map((other) => cosine(vector, vectors[other]))));
    chosen.push(nearest.indexOf(Math.min(...nearest)));
  }
  expect(await kept("diverse_sample", { n: 30 }, vectors)).toEqual(chosen.toSorted((a, b) => a - b));
});

test("retrieve gives the nearest corpus rows, the best first", async () => {
  const [query, ...corpus] = clustered(100, 48);
  const logic = logicOf("retrieve", { k: 4 });
  for (const [id, embedding] of corpus.entries()) logic.add({ id, embedding });
  const ranked = [...corpus.keys()].toSorted((a, b) => cosine(query, corpus[b]) - cosine(query, corpus[a]));
  expect((await logic.row({ embedding: query })).matches.map(({ id }) => id)).toEqual(ranked.slice(0, 4));
});

test("rounding a long vector to bytes hardly moves its similarities", async () => {
  const [query, ...corpus] = clustered(41, 768);
  const logic = logicOf("retrieve", { k: 40 });
  for (const [id, embedding] of corpus.entries()) logic.add({ id, embedding });
  const { matches } = await logic.row({ embedding: query });
  expect(
    Math.max(...matches.map(({ id, similarity }) => Math.abs(similarity - cosine(query, corpus[id])))),
  ).toBeLessThan(0.001);
});

test("vectors of two models are refused, not compared", async () => {
  await expect(
    kept("dedup_semantic", {}, [
      [1, 0],
      [1, 0, 0],
    ]),
  ).rejects.toThrow(Fatal);
});
