import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { mix } from "../../../worker/fields/hash.ts";
import { DurableSteps, InstanceFull } from "../../../worker/runs/durable-steps.ts";
import { WHOLE_ISOLATE, withShare } from "../../../worker/runs/isolate-share.ts";
import { metered } from "../../../worker/runs/metered.ts";
import { graph, planRun, runEngine, scriptedModels } from "../../support/engine.ts";

const D = ["d", "dataset", { dataset: "d" }];
const models = scriptedModels((prompt) => prompt.toUpperCase());

const EVERY_KIND = graph(
  D,
  ["some", "filter", { where: "n % 7 != 0" }, "d"],
  ["a", "generate", { model: "m", prompt: "{{ text }}", as: "a" }, "some"],
  ["once", "dedup_exact", { fields: ["a"] }, "a"],
  ["near", "dedup_near", { field: "text" }, "d"],
  ["most", "sample", { fraction: 0.8 }, "near"],
  ["sums", "aggregate", { by: ["group"], fields: { rows: { fn: "count" } } }, "most"],
  ["joined", "join", { on: ["group"] }, "once", "sums>right"],
  ["sorted", "sort", { by: ["rows"] }, "joined"],
  ["out", "output", {}, "sorted"],
);

const d = Array.from({ length: 700 }, (_, n) => ({ n, group: mix(n) % 13, text: `text ${mix(n + 1) % 500}` }));

const outcomeOf = async (run) => [
  await run.rows("out"),
  await run.ids("out"),
  await run.dropped("once"),
  await run.dropped("most"),
  run.nodes(),
];

test("R4: a run that crashes after any step's writes ends as an undisturbed one does", async () => {
  const expected = await outcomeOf(await runEngine(EVERY_KIND, { d }, { models, shardRows: 5 }));
  const run = await planRun(EVERY_KIND, { d }, { models, shardRows: 5 });
  let [steps, crashes] = [0, 0];
  const around = async (work) => {
    const result = await work();
    if (mix(++steps) % 3 === 0) throw new Error("crash");
    return result;
  };
  while (
    await run.go({ around }).then(
      () => false,
      ({ message }) => message === "crash" || expect.unreachable(message),
    )
  )
    crashes++;
  expect(crashes).toBeGreaterThan(8);
  expect(await outcomeOf(run)).toEqual(expected);
});

test.each([
  { steps: 6, subrequests: Infinity },
  { steps: Infinity, subrequests: 150 },
])("R4: a run goes on in a new instance before the limits %o", async (limits) => {
  const expected = await outcomeOf(await runEngine(EVERY_KIND, { d }, { models, shardRows: 50 }));
  const run = await planRun(EVERY_KIND, { d }, { shardRows: 50 });
  let instances = 0;
  for (let full = true; full; instances++) {
    const configs = [];
    const steps = new DurableSteps({ do: (_name, config, work) => configs.push(config) && work() }, limits);
    const around = async (work) => {
      steps.assertRoom();
      return steps.do("step", work);
    };
    const counted = metered(steps, { models: () => models }).models();
    full = await run.go({ around, models: counted }).then(
      () => false,
      (error) => error instanceof InstanceFull || Promise.reject(error),
    );
    expect(configs.length).toBeLessThanOrEqual(limits.steps);
    expect(configs.every(({ timeout }) => timeout === "30 minutes")).toBe(true);
  }
  expect(instances).toBeGreaterThan(1);
  expect(await outcomeOf(run)).toEqual(expected);
});

test("R4: no step's result nears a Workflow's 1 MiB, with 3,000 shards or 240 outputs", async () => {
  const sizeOf = (run) => Math.max(...Array.from(run.stored.values(), ({ text }) => text.length));
  const halves = Array.from({ length: 6000 }, (_, n) => ({ half: n >> 1 }));
  const masked = await runEngine(
    graph(D, ["x", "dedup_exact", {}, "d"], ["out", "output", {}, "x"]),
    { d: halves },
    { shardRows: 2 },
  );
  expect(sizeOf(masked)).toBeLessThan(2 ** 17);
  const branches = Array.from({ length: 240 }, (_, at) => [
    [`f${at}`, "filter", { where: "true" }, "d"],
    [`o${at}`, "output", {}, `f${at}`],
  ]);
  const wide = await runEngine(graph(D, ...branches.flat()), {
    d: Array.from({ length: 30 }, () => ({ text: "x".repeat(10_000) })),
  });
  expect(sizeOf(wide)).toBeLessThan(2 ** 19);
});

/** Runs with a watch on the store, and gives the most bytes in one read or write. */
async function largestTransfer(run) {
  let largest = 0;
  const { read, write } = run.store;
  run.store.read = (span) => ((largest = Math.max(largest, span[2])), read(span));
  run.store.write = (bytes) => ((largest = Math.max(largest, bytes.length)), write(bytes));
  await run.go();
  return largest;
}

test("R6: a row that becomes many large ones is written a few megabytes at a time", async () => {
  const pipeline = graph(D, ["each", "explode", { field: "parts" }, "d"], ["out", "output", {}, "each"]);
  const run = await planRun(pipeline, {
    d: [{ text: "x".repeat(100_000), parts: Array.from({ length: 200 }, (_, n) => n) }],
  });
  expect(await largestTransfer(run)).toBeLessThan(4 * 2 ** 20);
  expect((await run.rows("out")).map(({ parts }) => parts)).toEqual(Array.from({ length: 200 }, (_, n) => n));
});

test("R6: a sort of more piles than are merged at once, and of more than one step takes, keeps every row in order", async () => {
  const rows = Array.from({ length: 1500 }, (_, n) => ({
    n,
    key: mix(n) % 400,
    text: "é".repeat(n % 100 ? 50_000 : 200_000),
  }));
  const run = await planRun(
    graph(D, ["x", "sort", { by: ["key"] }, "d"], ["out", "output", {}, "x"]),
    { d: rows },
    { shardRows: 15 },
  );
  expect(await largestTransfer(run)).toBeLessThan(8 * 2 ** 20);
  expect(Array.from(run.stored.values()).filter(({ text }) => JSON.parse(text).carry)).not.toEqual([]);
  expect(await run.ids("out")).toEqual(rows.toSorted((a, b) => a.key - b.key).map(({ n }) => `d:${n + 1}`));
});

test("R6: dedup_exact finds repeats among more keys than one pass holds", async () => {
  const rows = Array.from({ length: 520_000 }, (_, n) => ({ k: n % 519_990 }));
  const run = await runEngine(
    graph(D, ["x", "dedup_exact", { fields: ["k"] }, "d"], ["out", "output", {}, "x"]),
    { d: rows },
    { shardRows: 5000 },
  );
  expect((await run.dropped("x")).map(({ reason }) => reason)).toEqual(
    Array.from({ length: 10 }, (_, n) => `Duplicate of row ${n + 1}.`),
  );
});

test("R6: steps that share an isolate take turns, in order, and one that fails gives up its turn", async () => {
  const started = [];
  let [held, most] = [0, 0];
  const steps = [1, 1, WHOLE_ISOLATE, 1, WHOLE_ISOLATE].map((weight, at) =>
    withShare(weight, async () => {
      started.push(at);
      most = Math.max(most, (held += weight));
      await sleep(15);
      held -= weight;
      if (at === 2) throw new Error("failed");
    }),
  );
  await Promise.allSettled(steps);
  expect({ started, most }).toEqual({ started: [0, 1, 2, 3, 4], most: WHOLE_ISOLATE });
});
