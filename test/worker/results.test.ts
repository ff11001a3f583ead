import { beforeEach, describe, expect, test } from "vitest";
import { chain, parseLines, signUp, until } from "../support/client.ts";
import { pngOf } from "../support/files.ts";
import { ASK, modelPipeline } from "../support/model-runs.ts";

let user;
beforeEach(async () => {
  user = await signUp();
  await user.upload(
    "source",
    [1, 2, 3, 4].map((id) => ({ id, text: "x".repeat(id) })),
  );
});

const rowsOf = async (name) => parseLines(await user.text(`GET W/datasets/${name}/download`));
const idsOf = async (name) => (await rowsOf(name)).map(({ id }) => id);
const stored = async () => (await user.call("GET W/quotas")).storage.used;
const create = async (...nodes) =>
  (await user.call("POST W/pipelines", chain(["in", "dataset", { dataset: "source" }], ...nodes))).id;
const copy = async () => (await user.run(await create(["out", "output"]))).id;

test("rows are accepted, corrected and rejected, and saved as a dataset", async () => {
  const node = `W/runs/${await copy()}/nodes/out`;
  const [a, b, c, d] = (await user.call(`GET ${node}/rows`)).items.map(({ id }) => id);
  const review = (...reviews) => user.call(`POST ${node}/reviews`, { reviews });
  await review({ id: a, verdict: "accepted" }, { id: b, verdict: "rejected" }, { id: d, verdict: "rejected" });
  expect(await review({ id: c, verdict: "corrected", row: { id: 30 } }, { id: d, verdict: null })).toEqual({
    accepted: 1,
    corrected: 1,
    rejected: 1,
  });
  await expect(review({ id: a, verdict: "corrected" })).rejects.toThrow("Give `row`");
  expect((await user.call(`GET ${node}/reviews?offset=2`)).items).toMatchObject([
    { id: c, row: { id: 30 }, author: { name: "Owner" } },
  ]);

  for (const [keep, ids] of Object.entries({ unrejected: [1, 30, 4], accepted: [1, 30], original: [1, 2, 3, 4] })) {
    await user.call(`POST ${node}/dataset`, { name: keep, keep });
    expect(await idsOf(keep)).toEqual(ids);
  }
  await expect(user.call(`POST ${node}/dataset`, { name: "source" })).rejects.toThrow("already a dataset");
});

test("a node's profile has histograms of numbers and lengths", async () => {
  const { fields } = await user.call(`GET W/runs/${await copy()}/nodes/out/profile`);
  expect(fields).toMatchObject([
    { path: "id", numbers: { mean: 2.5 } },
    { path: "text", lengths: { min: 1, max: 4 } },
  ]);
});

test("R1: a run keeps the version that it read, and what is saved from it outlives both", async () => {
  await user.upload("source", pngOf(5), "a.png");
  const run = await copy();
  await user.call("DELETE W/datasets/source");
  await user.call(`POST W/runs/${run}/nodes/out/dataset`, { name: "kept" });
  const [{ file: pinned }] = await user.rows(run, "out");
  expect((await user.send(`GET W/file?key=${pinned.$file}`)).status).toBe(200);

  const before = await stored();
  await user.call(`DELETE W/runs/${run}`);
  await until(async () => (await user.send(`GET W/file?key=${pinned.$file}`)).status === 404);
  expect(await stored()).toBeLessThan(before);
  const [{ file }] = await rowsOf("kept");
  expect(new Uint8Array(await (await user.send(`GET W/file?key=${file.$file}`)).arrayBuffer())).toEqual(pngOf(5));
});

describe("an output that names a dataset", () => {
  test.each([
    ["append", [1, 2, 3, 4, 4, 5]],
    ["upsert", [1, 2, 3, 4, 5]],
    ["replace", [4, 5]],
  ])("can %s", async (mode, ids) => {
    const pipeline = await create(["out", "output", { dataset: "results", mode, key: "id" }]);
    await user.run(pipeline);
    await user.upload("source", [{ id: 4 }, { id: 5 }]);
    expect((await user.run(pipeline)).status).toBe("succeeded");
    expect(await idsOf("results")).toEqual(ids);
  });

  test("does not get a partial run's rows twice when it is retried", async () => {
    await user.upload("source", [
      { id: 1, n: 1 },
      { id: 2, n: null },
    ]);
    const pipeline = await create(["keep", "filter", { where: "n > 0" }], ["out", "output", { dataset: "results" }]);
    const first = await user.run(pipeline);
    expect([first.status, await idsOf("results")]).toEqual(["partial", [1]]);
    await user.call(`POST W/pipelines/${pipeline}/mutations`, {
      mutations: [{ type: "set_params", id: "keep", params: { where: "(n ?? 1) > 0" } }],
    });
    await user.wait((await user.call(`POST W/runs/${first.id}/retry`, {})).id);
    expect(await idsOf("results")).toEqual([1, 2]);
  });

  test("does not get a run's rows twice once its small files are being joined", async () => {
    for (let id = 0; id < 100; id++) await user.call("POST W/datasets/results/rows", { rows: [{ id: -1 }] });
    const first = await user.run(await create(["out", "output", { dataset: "results" }]));
    const before = await idsOf("results");
    const again = await user.wait((await user.call(`POST W/runs/${first.id}/retry`, {})).id);
    expect(again.reason.message).toContain("nothing was added");
    expect(await idsOf("results")).toEqual(before);
  });
});

test("R2 failed rows come whole as Parquet, even with what does not fit their fields", async () => {
  const id = await create(["long", "length_filter", { field: "text", min: 1 }], ["out", "output"]);
  const { url, secret } = await user.call(`POST W/pipelines/${id}/webhooks`, { dataset: "source", bearer: true });
  const row = { id: "one", text: 5 };
  const posted = await fetch(`${url}?wait=30`, {
    method: "POST",
    headers: { authorization: `Bearer ${secret}` },
    body: JSON.stringify({ rows: [row] }),
  });
  const file = await user.send(`GET W/runs/${(await posted.json()).id}/nodes/in/download?rows=failed&format=parquet`);
  await user.upload("again", Buffer.from(await file.arrayBuffer()), "a.parquet");
  expect(await rowsOf("again")).toEqual([{ row, reason: expect.stringContaining("`id`") }]);
});

test("a paused run that is tried again, and then resumed as well, appends its rows once", async () => {
  const { owner, run, edit } = await modelPipeline({ nodes: [ASK] });
  await edit({ dataset: "answers" }, "out");
  const paused = await run({ budget: 0 });
  expect(paused.status).toBe("paused");
  for (const verb of ["retry", "resume"]) {
    expect((await run({ budget: 1 }, `POST W/runs/${paused.id}/${verb}`)).status).toBe("succeeded");
    expect((await owner.call("GET W/datasets/answers")).rows).toBe(10);
  }
});

test("a post within the limit is taken, however much of it must be escaped on its way", async () => {
  const id = await create(["out", "output"]);
  const { url, secret } = await user.call(`POST W/pipelines/${id}/webhooks`, { dataset: "source", bearer: true });
  const body = JSON.stringify({ rows: Array(100).fill({ id: 1, text: `天${'"'.repeat(52_000)}` }) });
  expect((await fetch(url, { method: "POST", headers: { authorization: `Bearer ${secret}` }, body })).status).toBe(202);
});

test("a trial on the first rows leaves an output's dataset as it is", async () => {
  const id = await create(["out", "output", { dataset: "source", mode: "replace" }]);
  const { id: run } = await user.call(`POST W/pipelines/${id}/runs`, { limit: 1 });
  expect(await user.wait(run)).toMatchObject({ status: "succeeded", rows: { out: 1 } });
  expect(await idsOf("source")).toEqual([1, 2, 3, 4]);
});
