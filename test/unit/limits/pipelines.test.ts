import { expect } from "vitest";
import { parseJsonInput } from "../../../worker/pipeline/input.ts";
import { newDraft } from "../../support/draft.ts";
import { graph, setUp } from "../../support/engine.ts";
import { fromBothSides, named, nested, times } from "../../support/limits.ts";

const add = (id, op, params, from) => ({ type: "add_node", id, op, params, from });

/** The pipeline after these batches. One that is refused must have left no commit. */
function after(...batches) {
  const { edit, head } = newDraft();
  for (const [version, mutations] of batches.entries()) {
    try {
      edit(mutations);
    } catch (error) {
      expect(head().version).toBe(version);
      throw error;
    }
  }
  return head().pipeline;
}

async function isValid(...nodes) {
  const [problem] = (await setUp(graph(...nodes))).checked.problems;
  if (problem) throw new Error(problem.message);
}

const seeded = (text) => after([add("a", "seed", { rows: [{ text }] })]);

fromBothSides([
  [
    "the nodes of a pipeline",
    500,
    "500 nodes",
    (count) =>
      expect(after(times(count, (n) => add(`n${n}`, "union", {}, n ? `n${n - 1}` : undefined))).nodes).toHaveLength(
        count,
      ),
  ],
  [
    "the edges of a pipeline",
    1500,
    "1500 edges",
    (count) => {
      const nodes = times(80, (n) => add(`n${n}`, "union", {}));
      const edges = times(count, (n) => ({ type: "connect", from: `n${n % 40}`, to: `n${40 + Math.floor(n / 40)}` }));
      expect(after(nodes, edges).edges).toHaveLength(count);
    },
  ],
  [
    "the size of a pipeline",
    900_000,
    "900 KB",
    (size) => expect(JSON.stringify(seeded("x".repeat(size - JSON.stringify(seeded("")).length))).length).toBe(size),
  ],
  [
    "the mutations of a batch",
    2000,
    "2000",
    (count) => expect(after(times(count, (n) => ({ type: "rename_pipeline", name: `${n + 1}` }))).name).toBe("2000"),
  ],
  [
    "the fields at all ports",
    [299_000, 301_000],
    "300,000 fields",
    (count) =>
      isValid(
        ["n0", "seed", { rows: [named(count / 200, 1)] }],
        ...times(99, (n) => [`n${n + 1}`, "filter", { where: "true" }, `n${n}`]),
        ["out", "output", {}, "n99"],
      ),
  ],
  [
    "the levels of fields",
    150,
    "150 levels",
    (levels) =>
      isValid(
        ["a", "seed", { rows: [{ n: 1 }] }],
        ["b", "derive", { fields: { deep: JSON.stringify(nested(levels - 1)) } }, "a"],
        ["out", "output", {}, "b"],
      ),
  ],
  [
    "the levels of a JSON body",
    100,
    "100 levels",
    (levels) => {
      const text = JSON.stringify(nested(levels)).replace("1", "1,null,12345678901234567890");
      expect(JSON.stringify(parseJsonInput(text))).toBe(text);
    },
  ],
  [
    "the lists and objects of a JSON body",
    300_000,
    "300,000 lists and objects",
    (count) => expect(parseJsonInput(JSON.stringify(Array(count - 1).fill({ text: '"[\\' }))).length).toBe(count - 1),
  ],
]);
