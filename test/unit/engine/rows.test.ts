import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { parseJson } from "../../../worker/fields/values.ts";
import { Halt } from "../../../worker/models/contract.ts";
import { graph, planRun, runEngine, scriptedModels } from "../../support/engine.ts";

const numbered = (count) => Array.from({ length: count }, (_, n) => ({ n, text: `row ${n}` }));
const D = ["d", "dataset", { dataset: "d" }];
const ask = (id, field, from) => [id, "generate", { model: "m", prompt: `{{ ${field} }}`, as: id }, from];

test("R2, R3: each row is passed on, dropped with its rule or failed with its error, at every node", async () => {
  const pipeline = graph(
    D,
    ["big", "filter", { where: "n > 1" }, "d"],
    ["each", "explode", { field: "tags" }, "big"],
    ["out", "output", {}, "each"],
  );
  const d = [
    { n: 1, tags: ["a"] },
    { n: null, tags: ["b"] },
    { n: 2, tags: ["c", "d"] },
    { n: 3, tags: [] },
  ];
  const run = await runEngine(pipeline, { d });
  expect(run.nodes()).toMatchObject({
    d: { in: 4, out: 4 },
    big: { in: 4, out: 2, dropped: 1, failed: 1, stored: [] },
    each: { in: 2, out: 2, dropped: 1, failed: 0 },
    out: { in: 2, out: 2 },
  });
  expect(await run.dropped("big")).toEqual([{ row: d[0], reason: expect.stringContaining("n > 1") }]);
  expect(await run.failed("big")).toEqual([{ row: d[1], reason: expect.stringContaining("null") }]);
  expect(await run.ids("out")).toEqual(["d:3/each:0", "d:3/each:1"]);
});

test("E2, R1: branches that write the same field keep their own values, and a union follows its edges", async () => {
  const side = (id) => [id, "derive", { fields: { side: `"${id}"` } }, "d"];
  const pipeline = graph(
    D,
    side("a"),
    side("b"),
    ["onlyA", "output", {}, "a"],
    ["both", "union", {}, "b", "a"],
    ["out", "output", {}, "both"],
  );
  const run = await runEngine(pipeline, { d: numbered(3) }, { shardRows: 2 });
  expect((await run.rows("onlyA")).map(({ side }) => side)).toEqual(["a", "a", "a"]);
  expect((await run.rows("out")).map(({ side, n }) => side + n)).toEqual(["b0", "b1", "b2", "a0", "a1", "a2"]);
  expect(new Set(await run.ids("out")).size).toBe(6);
  expect(run.job.stages).toHaveLength(1);
});

test("F1, F2, F8: digits, odd characters and `__proto__` survive every kind of stage", async () => {
  const lines = [
    '{"id":8123456789012345672,"__proto__":"b\\t\u2028\\n"}',
    '{"id":8123456789012345671,"__proto__":"a"}',
  ];
  const pipeline = graph(
    D,
    ["more", "derive", { fields: { one: "1" } }, "d"],
    ["once", "dedup_exact", { fields: ["id"] }, "more"],
    ["joined", "join", { on: ["id"] }, "once", "d>right"],
    ["sorted", "sort", { by: ["id"] }, "joined"],
    ["out", "output", {}, "sorted"],
  );
  const run = await runEngine(pipeline, { d: lines.map((line) => parseJson(line)) });
  expect((await run.rows("out")).map((row) => JSON.stringify(row))).toEqual([
    '{"id":8123456789012345671,"__proto__":"a","one":1,"right___proto__":"a"}',
    '{"id":8123456789012345672,"__proto__":"b\\t\u2028\\n","one":1,"right___proto__":"b\\t\u2028\\n"}',
  ]);
});

test("R1: `limit` takes the first rows of each source", async () => {
  const pipeline = graph(
    D,
    ["s", "seed", { combine: { n: [7, 8, 9, 10] } }],
    ["all", "union", {}, "d", "s"],
    ["out", "output", {}, "all"],
  );
  const run = await runEngine(pipeline, { d: numbered(10) }, { limit: 3, shardRows: 2 });
  expect((await run.rows("out")).map(({ n }) => n)).toEqual([0, 1, 2, 7, 8, 9]);
});

test("R1, R5: a row does not wait for its neighbours between calls, and the output keeps the input's order", async () => {
  const othersDone = Promise.withResolvers();
  const calls = [];
  const models = scriptedModels(async (prompt, node) => {
    calls.push(node);
    await (prompt === "row 0" ? othersDone.promise : sleep(1));
    if (calls.length === 2 * 450 - 1) othersDone.resolve();
    return `${prompt}!`;
  });
  const run = await runEngine(
    graph(D, ask("a", "text", "d"), ask("b", "a", "a"), ["out", "output", {}, "b"]),
    { d: numbered(450) },
    { models },
  );
  expect((await run.rows("out")).map(({ b }) => b)).toEqual(numbered(450).map(({ text }) => `${text}!!`));
  expect(calls.indexOf("b")).toBeLessThan(200);
});

test("M5, M6: rows whose calls fail, all at the start, fail alone and never become a null or a drop", async () => {
  const models = scriptedModels((prompt) =>
    /^row [0-7]$/.test(prompt) ? Promise.reject(new Error("Too long.")) : prompt,
  );
  const run = await runEngine(
    graph(D, ask("a", "text", "d"), ["out", "output", {}, "a"]),
    { d: numbered(200) },
    { models },
  );
  expect(run.nodes().a).toMatchObject({ in: 200, out: 192, dropped: 0, failed: 8 });
  expect((await run.rows("out")).every(({ a, text }) => a === text)).toBe(true);
  expect(await run.failed("a")).toEqual(numbered(8).map((row) => ({ row, reason: "Too long." })));
});

test("R3: a halt fails no row, keeps the finished ones readable, and the run goes on from there", async () => {
  const run = await planRun(graph(D, ask("a", "text", "d"), ["out", "output", {}, "a"]), { d: numbered(250) });
  const broke = scriptedModels((prompt) =>
    Number(prompt.slice(4)) < 130 ? prompt : Promise.reject(new Halt("endpoint", "No credit.")),
  );
  await expect(run.go({ models: broke })).rejects.toMatchObject({ code: "endpoint", message: "No credit.", node: "a" });
  expect(run.nodes().a).toMatchObject({ out: 130, failed: 0 });
  expect(await run.rows("out")).toHaveLength(130);

  const asked = [];
  await run.go({ models: scriptedModels((prompt) => asked.push(prompt) && prompt) });
  expect(asked).toHaveLength(150);
  expect((await run.rows("out")).map(({ n }) => n)).toEqual(numbered(250).map(({ n }) => n));
  expect(run.nodes().a).toMatchObject({ in: 250, out: 250, state: "done" });
});

test("rows that wait for a Message Batch let every other shard ask too", async () => {
  let asked = 0;
  const models = scriptedModels(() => Promise.reject(new Halt("waiting", `Call ${++asked} is in the batch.`)));
  const run = await planRun(graph(D, ask("a", "text", "d"), ["out", "output", {}, "a"]), { d: numbered(2000) });
  await expect(run.go({ models })).rejects.toMatchObject({ code: "waiting" });
  expect(asked).toBe(2000);
});

test("a broken assertion after a model stops the other shards from spending", async () => {
  let asked = 0;
  const models = scriptedModels(async (prompt) => sleep(1, ++asked && prompt));
  const pipeline = graph(
    D,
    ask("a", "text", "d"),
    ["sure", "assert", { each: "n != 0" }, "a"],
    ["out", "output", {}, "sure"],
  );
  await expect(runEngine(pipeline, { d: numbered(3000) }, { models })).rejects.toMatchObject({ node: "sure" });
  expect(asked).toBeLessThan(600);
});

test("too many rows for a later node fail the run before any call, once a filter has told their number", async () => {
  const pipeline = graph(
    D,
    ["most", "filter", { where: "n >= 10" }, "d"],
    ["vector", "embed", { model: "m", field: "text" }, "most"],
    ["once", "dedup_semantic", {}, "vector"],
    ["out", "output", {}, "once"],
  );
  const models = { forRow: () => expect.unreachable() };
  await expect(runEngine(pipeline, { d: numbered(15_011) }, { models })).rejects.toMatchObject({
    node: "once",
    message: expect.stringContaining("would get 15,001"),
  });
});

test("R2: a row traces back through a join, a union, a model and a fold to its sources and calls", async () => {
  const pipeline = graph(
    D,
    ["e", "dataset", { dataset: "e" }],
    ["all", "union", {}, "e", "d"],
    ask("a", "text", "all"),
    ["sums", "aggregate", { by: ["n"], fields: { said: { fn: "list", of: "a" } } }, "a"],
    ["joined", "join", { on: ["n"] }, "d", "sums>right"],
    ["out", "output", {}, "joined"],
  );
  const run = await runEngine(
    pipeline,
    { d: numbered(3), e: [{ n: 1, text: "extra" }] },
    { models: scriptedModels((prompt) => `${prompt}!`) },
  );
  const { sources, steps, truncated } = await run.trace("out", 1);
  expect(sources.map(({ id, row }) => [id, row.text])).toEqual([
    ["d:2", "row 1"],
    ["e:1", "extra"],
  ]);
  expect(steps.flatMap(({ exchanges }) => exchanges.map(({ reply }) => reply.text))).toEqual(["extra!", "row 1!"]);
  expect(steps.at(-1).node).toBe("out");
  expect(truncated).toBe(false);
});
