import { expect, test } from "vitest";
import { parseJson } from "../../../worker/fields/values.ts";
import { apply, problemsOf } from "./harness.ts";
import { graph, runEngine, setUp } from "../../support/engine.ts";

const ID = "8123456789012345671";
const odd = parseJson(`{"id":${ID},"__proto__":"p","a.b":[1],"m":{"x":${ID}},"json":"{\\"n\\":${ID}}"}`);
const numbered = (count) => Array.from({ length: count }, (_, n) => ({ n, group: n % 50 }));

test.each([
  ["select", { fields: ["__proto__", "a.b", "m.x"] }, `{"__proto__":"p","a.b":[1],"x":${ID}}`],
  ["select", { drop: ["m.x"] }, `"__proto__":"p","a.b":[1],"m":{}`],
  ["rename", { fields: { id: "json", json: "id" } }, `{"json":${ID},"__proto__":"p"`],
  ["rename", { fields: { '["__proto__"]': "plain" } }, `"plain":"p"`],
  ["derive", { fields: { next: "id + 1" } }, `"next":8123456789012345672`],
  ["flatten", {}, `"__proto__":"p","a.b":[1],"m_x":${ID}`],
  ["explode", { field: "a.b" }, `{"id":${ID},"__proto__":"p","a.b":1`],
  ["parse_json", { field: "json", fields: { n: "integer" } }, `"n":${ID}}`],
  ["aggregate", { by: ["__proto__"], fields: { sum: { fn: "sum", of: "id" } } }, `{"__proto__":"p","sum":${ID}}`],
  [
    "code",
    { code: "return { next: row.id + 1n, p: row.__proto__ }", fields: { next: "integer", p: "text" } },
    `"next":8123456789012345672,"p":"p"`,
  ],
])("F1 F8 %s keeps digits and odd names", async (name, params, json) => {
  const { rows, failed } = await apply(name, params, [odd]);
  expect(JSON.stringify(rows[0] ?? failed)).toContain(json);
});

test.each([
  ["rename", { fields: { id: "json" } }, "Two fields would be named `json`"],
  ["parse_json", { field: "json", fields: { n: "strnig" } }, "Did you mean `string`"],
  ["parse_json", { field: "json", fields: { n: { type: "string", pattern: "(a+)+$" } } }, "`pattern` is not supported"],
  ["aggregate", { fields: { s: { fn: "sum", of: "json" } } }, "must be number or boolean"],
  ["format", { style: "preference", prompt: "json", response: "json" }, "Set `rejected`"],
  ["code", { code: "return { a: row.jsn }" }, "Did you mean `json`"],
  ["code", { code: "def f(row): pass" }, "not valid JavaScript"],
  ["derive", { fields: { x: `[id]${".map((a) => ({ a, b: a }))".repeat(40)}` } }, "300,000 fields"],
  ["rename", parseJson('{"fields":{"__proto__":"p","id":"n"}}'), '["__proto__"]'],
])("P5 %s says what is wrong (%#)", async (name, params, message) =>
  expect(await problemsOf(name, params, [odd])).toContain(message),
);

test("R3 a row that is not as declared fails alone", async () => {
  const texts = ['```json\n{"n": 1}\n```', '{"n": "1"}', "{}", "{"];
  const { rows, failed } = await apply(
    "parse_json",
    { field: "text", fields: { n: "number" } },
    texts.map((text) => ({ text })),
  );
  expect(rows.map(({ n }) => n)).toEqual([1]);
  expect(failed).toEqual([
    expect.stringContaining('Expected "number"'),
    "`n` is null or missing.",
    expect.stringContaining("not valid JSON"),
  ]);
});

test("R1 split is exact and seeded, and can keep groups together", async () => {
  const deal = async (params) =>
    (await apply("split", { parts: { a: 7, b: 2, c: 1 }, ...params }, numbered(1000))).ports;
  const first = await deal({});
  expect(Object.values(first).map((rows) => rows.length)).toEqual([700, 200, 100]);
  expect(await deal({})).toEqual(first);
  expect(await deal({ seed: 1 })).not.toEqual(first);
  const groups = Object.values(await deal({ group_by: ["group"] })).map(
    (rows) => new Set(rows.map(({ group }) => group)).size,
  );
  expect(groups.reduce((a, b) => a + b)).toBe(50);
  expect(Math.min(...groups)).toBeGreaterThan(0);
});

test("aggregate skips nulls, and takes the mean of a test", async () => {
  const fields = Object.fromEntries(
    ["count", "mean", "min", "last", "list", "distinct"].map((fn) => [fn, { fn, of: "ok" }]),
  );
  const { rows } = await apply(
    "aggregate",
    { fields },
    [true, null, false, true, true].map((ok) => ({ ok })),
  );
  expect(rows).toEqual([
    { count: 4, mean: 0.75, min: false, last: true, list: [true, false, true, true], distinct: [true, false] },
  ]);
});

test.each([
  [
    { style: "alpaca", prompt: "q", input: "none", response: "a" },
    { instruction: "Q", input: "", output: "A" },
  ],
  [
    { style: "preference", prompt: "q", response: "a", rejected: "b" },
    { prompt: "Q", chosen: "A", rejected: "B" },
  ],
  [
    { style: "sharegpt", messages: "turns", response: "a", system: "S" },
    {
      conversations: [
        { from: "system", value: "S" },
        { from: "human", value: "T" },
        { from: "gpt", value: "A" },
      ],
    },
  ],
  [{ style: "alpaca", prompt: "q", response: "a", system: "S", system_field: "b" }, { system: "B" }],
  [{ prompt: "q", response: "a", system_field: "none" }, { messages: [{ role: "user" }, { role: "assistant" }] }],
])("format %o", async (params, laid) => {
  const row = { q: "Q", a: "A", b: "B", none: null, turns: [{ role: "user", content: "T" }] };
  expect(await apply("format", params, [row, { ...row, a: " " }])).toMatchObject({
    rows: [laid],
    failed: ["`a` is empty."],
  });
});

test("a runaway expression ends the run after a few rows", async () => {
  await expect(apply("filter", { where: '"x".repeat(1e9) != ""' }, numbered(100))).rejects.toThrow("5 rows in a row");
});

test("aggregate of no rows gives one row without `by`, which traces to no source, and none with it", async () => {
  const fields = { n: { fn: "count" }, sum: { fn: "sum", of: "n" }, max: { fn: "max", of: "n" } };
  const run = await runEngine(
    graph(
      ["d", "dataset", { dataset: "d" }],
      ["none", "filter", { where: "n < 0" }, "d"],
      ["all", "aggregate", { fields }, "none"],
      ["each", "aggregate", { by: ["group"] }, "none"],
      ["out", "output", {}, "all"],
      ["groups", "output", {}, "each"],
    ),
    { d: numbered(3) },
  );
  expect([await run.rows("out"), await run.rows("groups")]).toEqual([[{ n: 0, sum: 0, max: null }], []]);
  expect(run.nodes().all).toMatchObject({ in: 0, out: 1 });
  expect(await run.trace("out", 0)).toMatchObject({ sources: [], steps: [{ node: "all" }, { node: "out" }] });
});

test("nodes that each double the fields are refused before the schema is too large to send", async () => {
  const doubling = Array.from({ length: 40 }, (_, n) => [
    `n${n + 1}`,
    "derive",
    { fields: { [`f${n}`]: "row" } },
    `n${n}`,
  ]);
  const { checked } = await setUp(
    graph(["n0", "seed", { rows: [{ a: 1 }] }], ...doubling, ["out", "output", {}, "n40"]),
  );
  expect(checked.problems).toMatchObject([{ code: "too_large", node: "n16" }]);
});

test("F8 a written-out row does not lose a field named `__proto__` without a word", async () =>
  expect(await problemsOf("seed", { rows: [odd] })).toContain("`__proto__`"));

test("format fails a conversation whose tool calls it would lose", async () => {
  const messages = [{ role: "assistant", content: "", tool_calls: [{ name: "search" }] }];
  expect((await apply("format", { messages: "messages" }, [{ messages }])).failed).toEqual([
    expect.stringContaining("`tool_calls`"),
  ]);
});
