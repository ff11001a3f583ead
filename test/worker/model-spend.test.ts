import { expect, test } from "vitest";
import { until } from "../support/client.ts";
import { ASK, asking, modelPipeline, numbered } from "../support/model-runs.ts";

/** A call costs $0.01, and could cost $0.05. */
const priced = (more = {}, params = {}) => ({
  rows: numbered(60),
  nodes: [asking({ max_tokens: 50, ...params })],
  script: () => ({ usage: { input: 5, output: 10 } }),
  endpoint: { price: { input: 0, output: 1000 } },
  ...more,
});

test.concurrent("R9: a run pauses short of its budget, and goes on when that is raised", async () => {
  const { run, owner } = await modelPipeline(priced());
  const paused = await run({ budget: 0.305 });
  expect(paused).toMatchObject({ status: "paused", reason: { code: "budget" } });
  expect(paused.calls).toHaveLength(26);
  const done = await run({ budget: 1 }, `POST W/runs/${paused.id}/resume`);
  expect(done).toMatchObject({
    status: "succeeded",
    usage: { calls: 60, inputTokens: 300, outputTokens: 600, cost: expect.closeTo(0.6) },
  });
  expect(done.nodes.ask.usage).toMatchObject({ calls: 60 });
  expect((await owner.call("GET W/usage")).items).toMatchObject([
    { endpoint: "main", kind: "run", calls: 60, cost: expect.closeTo(0.6) },
  ]);
});

test.concurrent("R9: one budget covers all of a run's endpoints", async () => {
  const { run, owner, standIn, edit } = await modelPipeline(
    priced({ nodes: [asking({ max_tokens: 50 }), ["more", "generate", { ...ASK[2], max_tokens: 50, as: "more" }]] }),
  );
  await owner.call("PUT W/models/second", standIn.endpoint({ model: "second", ...priced().endpoint }));
  await edit({ model: "second" }, "more");
  const paused = await run({ budget: 0.805 });
  expect(paused.reason.code).toBe("budget");
  expect(standIn.calls.length).toBeGreaterThan(70);
  expect(standIn.calls.length).toBeLessThanOrEqual(76);
});

test.concurrent("R9: where the price is unknown, a run pauses at 10M tokens", async () => {
  const script = () => ({ usage: { input: 0, output: 125_000 } });
  const { run } = await modelPipeline({ rows: numbered(100), nodes: [asking({ max_tokens: 125_000 })], script });
  const paused = await run();
  expect(paused).toMatchObject({ status: "paused", reason: { code: "budget" } });
  expect(paused.calls).toHaveLength(79);
});

test.concurrent("R9: the monthly cap holds over runs at once and previews", async () => {
  const { run, owner, standIn, P } = await modelPipeline(priced());
  await owner.call("PUT W/usage/cap", { cap: 0.405 });
  const runs = await Promise.all([run({ bypassCache: true }), run({ bypassCache: true })]);
  expect(runs.map(({ reason }) => reason.code)).toEqual(["monthly_cap", "monthly_cap"]);
  await owner.call("DELETE W/models/main/cache");
  expect(JSON.stringify(await owner.call(`POST ${P}/preview`))).toContain("monthly cap");
  expect(standIn.calls).toHaveLength(36);
  await owner.call("PUT W/usage/cap", { cap: 5 });
  expect((await run({}, `POST W/runs/${runs[0].id}/resume`)).status).toBe("succeeded");
});

test.concurrent("an estimate scales a preview's calls through filters and samples", async () => {
  const nodes = [
    ["even", "filter", { where: "n % 2 == 0" }],
    asking({ max_tokens: 50, n: 2 }),
    ["few", "sample", { rows: 30 }],
    ["more", "generate", { ...ASK[2], max_tokens: 50, as: "more" }],
  ];
  const { owner, standIn, P } = await modelPipeline(priced({ rows: numbered(1000), nodes }));
  const estimate = await owner.call(`POST ${P}/estimate`);
  expect(estimate).toMatchObject({
    calls: 1030,
    inputTokens: 5150,
    outputTokens: 10_300,
    cost: expect.closeTo(10.3),
    nodes: { ask: { rows: 500, sampled: 10, calls: 1000 }, more: { rows: 30, calls: 30 } },
    budget: 5,
    monthlyRemaining: expect.closeTo(49.7),
  });
  expect((await owner.call(`POST ${P}/estimate`, { limit: 100, models: "cached" })).calls).toBe(130);
  expect(standIn.calls).toHaveLength(30);
});

const batched = (more = {}) =>
  priced({ endpoint: { ...priced().endpoint, provider: "anthropic" }, ...more }, { batch: true });

test.concurrent("M11: a Message Batch costs half, and its results are joined by id", async () => {
  const script = ({ prompt }) => (prompt === "row 5" ? { status: 400 } : { usage: { input: 5, output: 10 } });
  const { run, standIn, reasons } = await modelPipeline(batched({ rows: numbered(150), script }));
  standIn.disturbBatch = (results) => (results.length > 1 ? [results[9], ...results.slice(1).toReversed()] : results);
  const done = await run();
  expect(done.output).toEqual(
    numbered(150)
      .filter(({ n }) => n !== 5)
      .map((row) => ({ ...row, answer: `echo: ${row.text}` })),
  );
  expect(await reasons(done)).toEqual([expect.stringContaining("400")]);
  expect(done.usage).toMatchObject({ calls: 149, cost: expect.closeTo(0.745) });
  expect(standIn.batches.map(({ results }) => results.length)).toEqual([150, 1]);
  expect(new Set(done.calls.map(({ kind }) => kind))).toEqual(new Set(["batch"]));
});

test.concurrent("R9: a batch holds no more than the budget covers, and is cancelled with its run", async () => {
  const { owner, standIn, start } = await modelPipeline(batched());
  standIn.holdBatches = true;
  const id = await start({ budget: 0.26 });
  await until(() => standIn.calls.length === 10);
  await owner.call(`POST W/runs/${id}/cancel`);
  await until(() => standIn.batches[0].cancelled);
  standIn.holdBatches = false;
  await until(async () => (await owner.call("GET W/usage")).total.calls === 10);
  expect(standIn.calls).toHaveLength(10);
});

test.concurrent("deleting a workspace cancels its batches at the provider", async () => {
  const { owner, standIn, start } = await modelPipeline(batched());
  standIn.holdBatches = true;
  await start();
  await until(() => standIn.calls.length === 60);
  await owner.call("DELETE W?confirm=Personal");
  expect(standIn.batches[0].cancelled).toBe(true);
});

test.concurrent("P3: `batch` is rejected on an endpoint that takes none", async () => {
  const { edit } = await modelPipeline();
  await expect(edit({ batch: true })).rejects.toThrow(/422.*does not offer batch/);
});

test.concurrent("M7: a batch that is refused for want of credit pauses its run, which can go on", async () => {
  const { run, standIn } = await modelPipeline(batched({ rows: numbered(5) }));
  standIn.batchFault = { status: 400, error: { message: "Your credit balance is too low." } };
  const paused = await run();
  expect(paused).toMatchObject({ status: "paused", reason: { message: expect.stringContaining("no credit") } });
  standIn.batchFault = undefined;
  expect(await run({}, `POST W/runs/${paused.id}/resume`)).toMatchObject({ status: "succeeded", usage: { calls: 5 } });
});

test.concurrent("R3: a request too large to wait for a batch fails its row alone", async () => {
  const { run, reasons } = await modelPipeline(
    batched({ rows: [...numbered(2), { n: 2, text: "x".repeat(2_300_000) }] }),
  );
  const done = await run();
  expect([done.status, done.output.length]).toEqual(["partial", 2]);
  expect(await reasons(done)).toEqual([expect.stringContaining("1.9 MB")]);
});
