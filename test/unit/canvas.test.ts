import fc from "fast-check";
import { expect, test } from "vitest";
import { bridges, paste, splice } from "../../web/src/lib/editor/canvas/edits.ts";
import { BASE_HEIGHT, NODE_WIDTH } from "../../web/src/lib/editor/canvas/geometry.ts";
import { arrange, place } from "../../web/src/lib/editor/canvas/layout.ts";
import { readDeclared, writeDeclared } from "../../web/src/lib/editor/form/declared.ts";
import { compare } from "../../web/src/lib/editor/history/compare.ts";
import { applyAll } from "../../worker/pipeline/apply.ts";

/** A pipeline from edges written as `a>b`. */
function graph(...links) {
  const edges = links.map((link) => link.split(">")).map(([from, to]) => ({ from, to }));
  const ids = new Set(edges.flatMap(({ from, to }) => [from, to]).map((end) => end.split(".")[0]));
  return { name: "Test", nodes: Array.from(ids, (id) => ({ id, op: "any", params: {} })), edges };
}

const linksOf = ({ edges }) => edges.map(({ from, to }) => `${from}>${to}`);

test("removing a run of nodes offers one edge for each that led out, and none past a merge", () => {
  expect(bridges(graph("a.good>b", "b>c", "c>d", "c>e.right"), new Set(["b", "c"]))).toEqual([
    { from: "a.good", to: "d" },
    { from: "a.good", to: "e.right" },
  ]);
  expect(bridges(graph("a>c", "b>c", "c>d"), new Set(["c"]))).toEqual([]);
});

test("R1: a node inserted before a union keeps the order of the union's inputs", () => {
  const pipeline = graph("a>all", "b>all", "new>out");
  const mutations = splice(pipeline, { from: "a", to: "all" }, { from: "new", to: "new" });
  expect(linksOf(applyAll(pipeline, mutations).pipeline).slice(0, 2)).toEqual(["new>all", "b>all"]);
});

test("pasted nodes get fresh ids, and keep their ports", () => {
  const pipeline = graph("a.good>a_2.right");
  const { mutations } = paste(pipeline, pipeline, () => ({ x: 0, y: 0 }));
  expect(linksOf(applyAll(pipeline, mutations).pipeline)).toEqual(["a.good>a_2.right", "a_3.good>a_4.right"]);
});

test("nodes with no position never cover another node", () => {
  const parents = fc.array(fc.nat(), { minLength: 2, maxLength: 25 });
  const heightOf = () => BASE_HEIGHT;
  const property = fc.property(parents, fc.nat(), (choices, cut) => {
    const links = choices.map((choice, index) => `n${choice % (index + 1)}>n${index + 1}`);
    const fixed = arrange(graph(...links.slice(0, 1 + (cut % links.length))), heightOf);
    const whole = graph(...links);
    const nodes = whole.nodes.map((node) => ({ ...node, position: fixed.get(node.id) }));
    const places = [...place({ ...whole, nodes }, new Map(), heightOf).values()];
    const covered = (a) =>
      places.some((b) => a !== b && Math.abs(a.x - b.x) < NODE_WIDTH && Math.abs(a.y - b.y) < BASE_HEIGHT);
    expect(places).toHaveLength(nodes.length);
    expect(places.filter(covered)).toEqual([]);
  });
  fc.assert(property, { seed: 6, numRuns: 60 });
});

test("P6: a comparison keeps what was removed, and marks each change", () => {
  const after = graph("a>c");
  after.nodes[1].params = { min: 2 };
  const { pipeline, nodes, edges, params } = compare(2, graph("a>b", "b>c"), after);
  expect(pipeline.nodes.map(({ id }) => id)).toEqual(["a", "c", "b"]);
  expect(Object.fromEntries(nodes)).toEqual({ b: "removed", c: "changed" });
  expect(Object.fromEntries(edges)).toEqual({ "a b": "removed", "b c": "removed", "a c": "added" });
  expect(params).toEqual([{ node: "c", param: "min", before: undefined, after: 2 }]);
});

test.each([
  [{ type: "integer", minimum: 1, description: "Stars" }, "integer"],
  [{ anyOf: [{ type: "array", items: { type: "string" } }, { type: "null" }] }, "array"],
  [{ type: "object", properties: { a: { type: "string" } }, required: ["a"] }, "object"],
  [{ type: "object", properties: { a: { type: "string" } } }, undefined],
  [{ type: "string", maxLength: 5 }, undefined],
  [{ enum: [1, 2] }, undefined],
])("the field builder takes %j only if it can write it back unchanged", (schema, kind) => {
  const declared = readDeclared(schema);
  expect(declared.kind).toBe(kind);
  if (kind) expect(writeDeclared(declared)).toEqual(schema);
});
