import fc from "fast-check";
import { expect, test } from "vitest";
import { compareValues, keyOf } from "../../../worker/fields/order.ts";
import { graph, planRun, runEngine } from "../../support/engine.ts";

const D = ["d", "dataset", { dataset: "d" }];
const through = (op, params, d, options?) =>
  runEngine(graph(D, ["x", op, params, "d"], ["out", "output", {}, "x"]), { d }, options);
const numbered = (count) => Array.from({ length: count }, (_, n) => ({ n }));

const key = fc.constantFrom(
  null,
  1,
  2,
  "1",
  "a",
  "[1]",
  [1],
  { a: 1, b: 2 },
  { b: 2, a: 1 },
  true,
  "\ud800",
  "\ud801",
  "",
);
const table = fc.array(key, { minLength: 1, maxLength: 40 }).map((keys) => [...keys, 0, "z"].map((k, n) => ({ k, n })));
const holds = (...args) => fc.assert(fc.asyncProperty(...args), { seed: 20, numRuns: 40 });

test("dedup_exact keeps the first of each value, of any type", () =>
  holds(table, async (d) => {
    const run = await through("dedup_exact", { fields: ["k"] }, d, { shardRows: 7 });
    const firstOf = ({ k }) => d.findIndex((other) => keyOf(other.k) === keyOf(k));
    expect(await run.rows("out")).toEqual(d.filter((row) => firstOf(row) === row.n));
    expect(await run.dropped("x")).toEqual(
      d.filter((row) => firstOf(row) < row.n).map((row) => ({ row, reason: `Duplicate of row ${firstOf(row) + 1}.` })),
    );
  }));

test("R1: sort is stable, with nulls last either way", () =>
  holds(table, fc.boolean(), async (d, descending) => {
    const run = await through("sort", { by: ["k"], descending }, d, { shardRows: 7 });
    const sorted = d.filter(({ k }) => k !== null).toSorted((a, b) => compareValues(a.k, b.k) * (descending ? -1 : 1));
    expect(await run.rows("out")).toEqual([...sorted, ...d.filter(({ k }) => k === null)]);
  }));

test("R1: each join mode agrees with nested loops, in the order of the left input", () =>
  holds(table, table, fc.constantFrom("inner", "left", "anti"), async (d, e, mode) => {
    const pipeline = graph(
      D,
      ["e", "dataset", { dataset: "e" }],
      ["x", "join", { on: ["k"], mode }, "d", "e>right"],
      ["out", "output", {}, "x"],
    );
    const run = await runEngine(pipeline, { d, e }, { shardRows: 7 });
    const expected = d.map((row) => {
      const matches = e.filter(({ k }) => k !== null && keyOf(k) === keyOf(row.k));
      if (mode === "anti") return matches.length > 0 ? [] : [row];
      return (matches.length === 0 && mode === "left" ? [{ n: null }] : matches).map(({ n }) => ({
        ...row,
        right_n: n,
      }));
    });
    expect(await run.rows("out")).toEqual(expected.flat());
    expect((await run.dropped("x")).map(({ row }) => row)).toEqual(d.filter((_, at) => expected[at].length === 0));
    expect(run.nodes().x.in).toBe(d.length);
  }));

test("R6: a join gives the same when its right input is too large to hold, and refuses one key that is", async () => {
  const pipeline = (mode) =>
    graph(
      D,
      ["e", "dataset", { dataset: "e" }],
      ["x", "join", { on: ["k"], mode }, "d", "e>right"],
      ["out", "output", {}, "x"],
    );
  const d = numbered(60).map(({ n }) => ({ n, k: n % 9 ? (n * 7) % 40 : null }));
  const right = (pad, keys = 30) => numbered(50).map(({ n }) => ({ m: n, k: n % keys, pad: " ".repeat(pad) }));
  for (const mode of ["inner", "left", "anti"]) {
    const [small, large] = await Promise.all(
      [0, 100_000].map((pad) => runEngine(pipeline(mode), { d, e: right(pad) }, { shardRows: 8 })),
    );
    expect((await large.rows("out")).map(({ n, m }) => [n, m])).toEqual(
      (await small.rows("out")).map(({ n, m }) => [n, m]),
    );
    expect([await large.ids("out"), await large.dropped("x")]).toEqual([
      await small.ids("out"),
      await small.dropped("x"),
    ]);
  }
  await expect(runEngine(pipeline("inner"), { d, e: right(400_000, 1) })).rejects.toMatchObject({
    node: "x",
    message: expect.stringContaining("16 MiB"),
  });
});

test("P3: keys that can never match are rejected", async () => {
  const pipeline = graph(
    D,
    ["e", "dataset", { dataset: "e" }],
    ["x", "join", { on: ["n"] }, "d", "e>right"],
    ["out", "output", {}, "x"],
  );
  await expect(planRun(pipeline, { d: [{ n: 1 }], e: [{ n: "1" }] })).rejects.toThrow("never match");
  await expect(planRun(pipeline, { d: [{ n: 1 }], e: [{ id: 1 }] })).rejects.toThrow("right_on");
});

test("R1: a sample is exact, in order, the same for a seed however it is sharded, and fair", async () => {
  const pick = async (params, shardRows) =>
    (await (await through("sample", params, numbered(1000), { shardRows })).rows("out")).map(({ n }) => n);
  const picked = await pick({ rows: 100 }, 1000);
  expect(picked).toHaveLength(100);
  expect(await pick({ fraction: 0.1 }, 3)).toEqual(picked.toSorted((a, b) => a - b));
  expect(await pick({ rows: 100, seed: 1 }, 1000)).not.toEqual(picked);
  expect(Math.abs(picked.filter((n) => n < 500).length - 50)).toBeLessThan(15);
  expect(await pick({ rows: 5000 }, 100)).toHaveLength(1000);
});

test("masks stack: each node's dropped rows are its own", async () => {
  const d = numbered(12).map(({ n }) => ({ n, half: n >> 1, quarter: n >> 2 }));
  const pipeline = graph(
    D,
    ["a", "dedup_exact", { fields: ["half"] }, "d"],
    ["b", "sample", { rows: 4, method: "first" }, "a"],
    ["c", "dedup_exact", { fields: ["quarter"] }, "b"],
    ["out", "output", {}, "c"],
  );
  const run = await runEngine(pipeline, { d }, { shardRows: 5 });
  const dropped = async (node) => (await run.dropped(node)).map(({ row }) => row.n);
  expect([await dropped("a"), await dropped("b"), await dropped("c")]).toEqual([
    [1, 3, 5, 7, 9, 11],
    [8, 10],
    [2, 6],
  ]);
  expect(await run.ids("out")).toEqual(["d:1", "d:5"]);
});

test.each([
  [{ each: "n < 2" }, "`n < 2` is false for row d:3"],
  [{ each: "n < 2", min_rows: 1 }, "`n < 2` is false for row d:3"],
  [{ unique: ["odd"] }, "Rows 1 and 3 are equal in `odd`"],
  [{ min_rows: 4 }, "at least 4 rows, and there are 3"],
])("assert %j fails the run", async (params, message) => {
  const d = numbered(3).map(({ n }) => ({ n, odd: n % 2 }));
  await expect(through("assert", params, d)).rejects.toMatchObject({
    node: "x",
    message: expect.stringContaining(message),
  });
});

test("with no rows, every whole-dataset node gives none, and `min_rows` fails", async () => {
  const steps = [
    ["dedup_exact", {}],
    ["dedup_near", { field: "text" }],
    ["sort", { by: ["text"] }],
    ["sample", { rows: 1 }],
    ["assert", { min_rows: 1 }],
  ];
  const pipeline = graph(
    D,
    ["n0", "filter", { where: "text == ''" }, "d"],
    ...steps.map((step, at) => [`n${at + 1}`, ...step, `n${at}`]),
    ["out", "output", {}, "n5"],
  );
  await expect(runEngine(pipeline, { d: [{ text: "a" }] })).rejects.toMatchObject({
    node: "n5",
    message: expect.stringContaining("there are 0"),
  });
});
