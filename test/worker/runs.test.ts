import { expect, test } from "vitest";
import { chain, parseLines, signUp, until } from "../support/client.ts";
import { graph } from "../support/engine.ts";
import { ASK, modelPipeline, numbered } from "../support/model-runs.ts";
import { openSocket } from "../support/socket.ts";

const NOTES = ["notes", "dataset", { dataset: "notes" }];

async function pipelineOn(rows, ...nodes) {
  const owner = await signUp();
  await owner.upload("notes", rows);
  const { id } = await owner.call("POST W/pipelines", chain(NOTES, ...nodes, ["out", "output"]));
  return { owner, id };
}

async function refusal(response) {
  const { status } = await response;
  return { status, ...(await (await response).json()).error };
}

/** A run whose first `answered` rows are answered, and whose others hang until `release`. */
async function hanging(answered, rows = 30) {
  const { promise, resolve: release } = Promise.withResolvers();
  const script = async ({ prompt }) => void (Number(prompt.slice(4)) >= answered && (await promise));
  const made = await modelPipeline({ rows: numbered(rows), script, endpoint: { maxConcurrency: 64 } });
  const id = await made.start();
  const live = await until(async () => {
    const run = await made.owner.call(`GET W/runs/${id}`);
    return run.nodes.ask.out === answered && run;
  });
  return { ...made, id, live, release };
}

test.concurrent(
  "R2, R3: a run with a failed row is partial, and each node's dropped and failed rows can be read",
  async () => {
    const rows = [
      { n: 1, text: "a" },
      { n: 2, text: "b" },
      { n: null, text: "c" },
      { n: 3, text: "b" },
      { n: 4, text: "d" },
    ];
    const { owner, id } = await pipelineOn(
      rows,
      ["big", "filter", { where: "n > 1" }],
      ["same", "derive", { fields: { n: "n" } }],
      ["once", "dedup_exact", { fields: ["text"] }],
    );
    const run = await owner.run(id);
    expect(run).toMatchObject({ status: "partial", progress: 1, rows: { in: 5, out: 2, dropped: 2, failed: 1 } });
    expect(run.nodes.big).toMatchObject({ in: 5, out: 3, dropped: 1, failed: 1, state: "done" });
    expect(await owner.rows(run.id, "out")).toEqual([rows[1], rows[4]]);
    expect(await owner.rows(run.id, "once", "rows=dropped")).toEqual([{ row: rows[3], reason: "Duplicate of row 1." }]);
    expect(await owner.rows(run.id, "big", "rows=failed")).toEqual([
      { row: rows[2], reason: expect.stringContaining("null") },
    ]);
    expect(await owner.rows(run.id, "out", "rows=failed")).toEqual([]);
    const nodes = `GET W/runs/${run.id}/nodes`;
    expect(await owner.text(`${nodes}/out/download?format=csv`)).toMatch(/n,text\r?\n2,b\r?\n4,d/);
    expect(await refusal(owner.send(`${nodes}/big/rows`))).toMatchObject({ status: 409, code: "not_stored" });
    expect(await refusal(owner.send(`${nodes}/outt/rows`))).toMatchObject({
      status: 404,
      message: expect.stringContaining("`out`"),
    });
  },
);

test.concurrent("R1: a run keeps to the versions that it started with, and pages at any offset", async () => {
  const rows = Array.from({ length: 5000 }, (_, n) => ({ n, pair: n >> 1, text: "x".repeat(1000) }));
  const { owner, id } = await pipelineOn(rows, ["once", "dedup_exact", { fields: ["pair"] }]);
  const started = await owner.call(`POST W/pipelines/${id}/runs`, {});
  await owner.call(`POST W/pipelines/${id}/mutations`, { mutations: [{ type: "remove_node", id: "once" }] });
  await owner.call("DELETE W/datasets/notes");
  expect(await owner.wait(started.id)).toMatchObject({ status: "succeeded", version: 1 });
  const page = await owner.call(`GET W/runs/${started.id}/nodes/out/rows?offset=900&limit=300`);
  expect(page).toMatchObject({ total: 2500, complete: true });
  expect(page.items.map(({ row }) => row.n)).toEqual(Array.from({ length: 300 }, (_, at) => 1800 + 2 * at));
  expect((await owner.call(`GET W/runs/${started.id}/nodes/out/rows?offset=2500`)).items).toEqual([]);
});

test.concurrent("`limit` takes the first rows of a source, for an output and below a mask", async () => {
  const rows = ["é", "é", "問", "c", "d"].map((text) => ({ text }));
  const owner = await signUp();
  await owner.upload("notes", rows);
  const { id } = await owner.call(
    "POST W/pipelines",
    graph(NOTES, ["all", "output", {}, "notes"], ["once", "dedup_exact", {}, "notes"], ["out", "output", {}, "once"]),
  );
  const run = await owner.run(id, { limit: 3 });
  expect([await owner.rows(run.id, "all"), await owner.rows(run.id, "out")]).toEqual([
    rows.slice(0, 3),
    rows.slice(1, 3),
  ]);
});

test.concurrent("P4: a pipeline with problems is refused with them, and leaves no run", async () => {
  const { owner, id } = await pipelineOn([{ n: 1 }], ["some", "filter"]);
  const refused = await refusal(owner.send(`POST W/pipelines/${id}/runs`, {}));
  expect(refused).toMatchObject({ status: 422, problems: [{ code: "missing_param", node: "some" }] });
  expect((await owner.call("GET W/runs")).items).toEqual([]);
  expect((await owner.send("POST W/pipelines/pl_none/runs", {})).status).toBe(404);
});

test.concurrent("a broken assertion fails the run, at its node, and nothing is delivered", async () => {
  const owner = await signUp();
  await owner.upload("notes", [{ n: 1 }, { n: 1 }]);
  const { id } = await owner.call(
    "POST W/pipelines",
    chain(NOTES, ["sure", "assert", { unique: ["n"] }], ["out", "output", { dataset: "kept" }]),
  );
  expect(await owner.run(id)).toMatchObject({ status: "failed", reason: { code: "fatal", node: "sure" } });
  expect((await owner.send("GET W/datasets/kept")).status).toBe(404);
});

test.concurrent("a paused run has its finished rows, marked incomplete, and goes on without paying twice", async () => {
  const { owner, standIn, id, live, release } = await hanging(10);
  expect(live.nodes.ask).toMatchObject({ state: "running", in: 30, expected: 30 });
  expect(await owner.call(`POST W/runs/${id}/pause`)).toMatchObject({ status: "paused", reason: { code: "stopped" } });
  const download = () => owner.send(`GET W/runs/${id}/nodes/out/download`);
  await until(async () => parseLines(await (await download()).text()).length === 10);
  const { headers } = await download();
  expect([headers.get("Sluice-Complete"), headers.get("Content-Disposition")]).toEqual([
    "false",
    expect.stringContaining("out-incomplete.jsonl"),
  ]);
  await owner.call(`POST W/runs/${id}/resume`);
  release();
  expect(await owner.wait(id)).toMatchObject({
    status: "succeeded",
    nodes: { ask: { in: 30, out: 30 } },
    usage: { calls: 30 },
  });
  expect((await owner.rows(id, "out")).map(({ answer }) => answer)).toEqual(
    numbered(30).map(({ text }) => `echo: ${text}`),
  );
  expect(standIn.calls).toHaveLength(30);
  expect(await refusal(owner.send(`POST W/runs/${id}/pause`))).toMatchObject({ status: 409 });
});

test.concurrent("a cancelled run keeps its finished rows, and cannot go on", async () => {
  const { owner, id, release } = await hanging(5);
  expect(await owner.call(`POST W/runs/${id}/cancel`)).toMatchObject({ status: "cancelled" });
  await until(async () => (await owner.rows(id, "out")).length === 5);
  release();
  expect(await refusal(owner.send(`POST W/runs/${id}/resume`))).toMatchObject({ status: 409 });
  expect((await owner.call("GET W/runs?status=cancelled")).items).toMatchObject([{ id }]);
});

test("a run that is stopped while it writes to a dataset leaves the dataset as it was", async () => {
  const { owner, id: pipeline } = await pipelineOn(numbered(150_000));
  const params = { dataset: "kept", mode: "upsert", key: "n" };
  await owner.call(`POST W/pipelines/${pipeline}/mutations`, {
    mutations: [{ type: "set_params", id: "out", params }],
  });
  await owner.upload("kept", numbered(1));
  const { socket, messages, close } = await openSocket(owner, pipeline);
  const writing = new Promise((resolve) => {
    socket.onmessage = () => messages.at(-1).data?.nodes?.out.state === "done" && resolve();
  });
  const { id } = await owner.call(`POST W/pipelines/${pipeline}/runs`, {});
  await writing;
  close();
  expect(await owner.call(`POST W/runs/${id}/pause`)).toMatchObject({ status: "paused" });
  expect(await owner.call("GET W/datasets/kept")).toMatchObject({ rows: 1 });
  await owner.call(`POST W/runs/${id}/resume`);
  expect(await owner.wait(id)).toMatchObject({ status: "succeeded" });
  expect(await owner.call("GET W/datasets/kept")).toMatchObject({ rows: 150_000 });
});

test.concurrent(
  "M9: a retry reads the same rows, pays only for those that failed, and appends none twice",
  async () => {
    let broken = true;
    const script = ({ prompt }) => (broken && prompt === "row 3" ? { stop: "length" } : undefined);
    const { owner, run, edit } = await modelPipeline({ script });
    await edit({ dataset: "kept" }, "out");
    const first = await run();
    expect(first).toMatchObject({ status: "partial", rows: { out: 9, failed: 1 } });
    broken = false;
    await owner.upload("rows", numbered(2));
    const second = await run({}, `POST W/runs/${first.id}/retry`);
    expect(second).toMatchObject({ status: "succeeded", retryOf: first.id, calls: [{ prompt: "row 3" }] });
    expect(second.output).toHaveLength(10);
    expect(await owner.call("GET W/datasets/kept")).toMatchObject({ rows: 10 });
  },
);

test.concurrent("R2: an output row traces to its source row, prompt and reply", async () => {
  const { owner, run } = await modelPipeline({
    rows: numbered(250),
    nodes: [["odd", "filter", { where: "n % 2 == 1" }], ASK, ["down", "sort", { by: ["n"], descending: true }]],
  });
  const trace = await owner.call(`GET W/runs/${(await run()).id}/nodes/out/trace?offset=1`);
  expect(trace.sources).toEqual([{ node: "rows", dataset: "rows", id: "rows:248", row: { n: 247, text: "row 247" } }]);
  expect(trace.steps.map(({ node }) => node)).toEqual(["rows", "odd", "ask", "down", "out"]);
  expect(trace.steps[2].exchanges).toMatchObject([
    { request: { messages: [{ content: "row 247" }] }, reply: { text: "echo: row 247" } },
  ]);
});

test.concurrent("a run's changes reach the pipeline's sockets", async () => {
  const { owner, id } = await pipelineOn([{ n: 1 }]);
  const socket = await openSocket(owner, id);
  await owner.run(id);
  await socket.next(({ data }) => data?.status === "succeeded");
  expect(socket.messages.filter(({ topic }) => topic === "run").map(({ data }) => data.status)).toEqual(
    expect.arrayContaining(["queued", "running"]),
  );
  socket.close();
});

test.concurrent("R9: a key's budget is held to its ceiling", async () => {
  const { owner, id } = await pipelineOn([{ n: 1 }]);
  const key = await owner.withKey({ ceiling: 2 });
  expect(await refusal(key.send(`POST W/pipelines/${id}/runs`, { budget: 3 }))).toMatchObject({
    status: 403,
    code: "over_ceiling",
  });
  const run = await key.run(id);
  expect(run.budget).toBe(2);
  expect((await key.send(`POST W/runs/${run.id}/resume`, { budget: 3 })).status).toBe(403);
  expect((await owner.run(id, { budget: 300 })).budget).toBe(300);
});

test.concurrent("deleting a run, even a live one, takes its storage with it", async () => {
  const { owner, id, release } = await hanging(5);
  const stored = async () => (await owner.call("GET W/quotas")).storage.used;
  const before = await stored();
  await owner.call(`DELETE W/runs/${id}`);
  release();
  expect((await owner.send(`GET W/runs/${id}`)).status).toBe(404);
  expect((await owner.call("GET W/runs")).items).toEqual([]);
  await until(async () => (await stored()) < before);
  expect((await owner.call("GET W/quotas")).runs.used).toBe(0);
});

test.concurrent("a run that has ended keeps its rows, and none of what it spilled", async () => {
  const rows = Array.from({ length: 100 }, (_, n) => ({ n, text: "x".repeat(10_000) }));
  const { owner, id } = await pipelineOn(rows, ["down", "sort", { by: ["n"], descending: true }]);
  const stored = async () => (await owner.call("GET W/quotas")).storage.used;
  const before = await stored();
  const run = await owner.run(id);
  expect(run.bytes / 1e6).toBeCloseTo(1, 1);
  expect(((await stored()) - before) / 1e6).toBeCloseTo(1, 1);
  expect(await owner.rows(run.id, "out")).toEqual(rows.toReversed());
});

test.concurrent("R4: more than 100 of anything needs no more than 100 bound parameters", async () => {
  const owner = await signUp();
  await owner.upload("notes", [{ n: 1 }, { n: 2 }]);
  const branches = Array.from({ length: 110 }, (_, at) => [
    [`s${at}`, "sample", { rows: 1, seed: at }, "notes"],
    [`o${at}`, "output", {}, `s${at}`],
  ]);
  const { id } = await owner.call("POST W/pipelines", graph(NOTES, ...branches.flat()));
  const run = await owner.run(id);
  expect(run).toMatchObject({ status: "succeeded", rows: { out: 110, dropped: 110 } });
  expect(await owner.rows(run.id, "o109")).toHaveLength(1);
  await owner.call(`DELETE W/pipelines/${id}`);
  expect((await owner.call("GET W/runs")).items).toEqual([]);
});
