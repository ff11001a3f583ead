import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { afterAll, beforeAll, expect, test } from "vitest";
import { chain, parseLines, signUp, until } from "../support/client.ts";
import { startServer } from "../support/server.ts";
import { startStandIn } from "../support/stand-in.ts";
import { refusalOf, statusOf, takeSeat } from "../support/team.ts";
import { post } from "../support/webhooks.ts";

let server, model;

beforeAll(async () => {
  [server, model] = await Promise.all([
    startServer({ env: { STORAGE_QUOTA_GB: "0.001", CONCURRENT_RUNS: "1" } }),
    startStandIn(),
  ]);
});
afterAll(() => Promise.all([server.stop(), model.stop()]));

/** A workspace with one of everything, all of which holds the word. */
async function furnish(word) {
  const owner = await signUp({ url: server.url });
  await owner.upload("notes", [{ text: `${word} one` }, { text: `${word} two` }]);
  await owner.upload("pages", `# ${word}`, "page.md");
  await owner.call("PUT W/models/model", model.endpoint({ apiKey: "the-provider-key" }));
  const document = chain(
    ["notes", "dataset", { dataset: "notes" }],
    ["ask", "generate", { model: "model", prompt: `${word}: {{ text }}`, as: "reply" }],
    ["out", "output"],
  );
  const { id: pipeline } = await owner.call("POST W/pipelines", document);
  const webhook = await owner.call(`POST W/pipelines/${pipeline}/webhooks`, { dataset: "notes" });
  return { owner, pipeline, webhook };
}

function filesHolding(word) {
  const files = readdirSync(server.data, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files
    .map(({ parentPath, name }) => join(parentPath, name))
    .filter((file) => {
      try {
        return readFileSync(file).includes(word);
      } catch {
        return false;
      }
    });
}

test("T2: an export holds pipelines, results, datasets and files, and no secret", async () => {
  const { owner, pipeline, webhook } = await furnish("heron");
  const run = await owner.run(pipeline);
  const zip = unzipSync(await (await owner.send("GET W/export")).bytes());
  const text = (name) => strFromU8(zip[name]);
  expect(JSON.parse(text(`pipelines/${pipeline}/pipeline.json`))).toEqual(
    await owner.call(`GET W/pipelines/${pipeline}/export`),
  );
  expect(parseLines(text(`pipelines/${pipeline}/runs/${run.id}/output/out.jsonl`))).toEqual(
    await owner.rows(run.id, "out"),
  );
  expect(parseLines(text(`pipelines/${pipeline}/history.jsonl`))).toHaveLength(1);
  expect(parseLines(text("datasets/notes.jsonl"))).toEqual([{ text: "heron one" }, { text: "heron two" }]);
  expect(text(`files/${parseLines(text("datasets/pages.jsonl"))[0].file.$file}`)).toBe("# heron");
  expect(JSON.parse(text("workspace.json"))).toMatchObject({
    members: [{ email: owner.email }],
    models: [{ name: "model" }],
  });
  expect(text("audit.jsonl")).toContain("create_webhook");
  for (const secret of ["the-provider-key", webhook.secret])
    expect(Object.keys(zip).map(text).join()).not.toContain(secret);
});

test("an export holds what people and the chat said, and the rows that a run set aside", async () => {
  const { owner } = await furnish("egret");
  await owner.upload(
    "many",
    Array.from({ length: 50 }, (_, n) => ({ n })),
  );
  const { id } = await owner.call(
    "POST W/pipelines",
    chain(["many", "dataset", { dataset: "many" }], ["few", "filter", { where: "n < 45" }], ["out", "output"]),
  );
  const run = await owner.run(id);
  const { items } = await owner.call(`GET W/runs/${run.id}/nodes/out/rows`);
  const reviews = items.map((item) => ({ id: item.id, verdict: "corrected", row: { n: item.row.n + 100 } }));
  await owner.call(`POST W/runs/${run.id}/nodes/out/reviews`, { reviews });
  await owner.call(`POST W/pipelines/${id}/chat`, { text: "What does this do?" });
  const zip = unzipSync(await (await owner.send("GET W/export")).bytes());
  const rows = (name) => parseLines(strFromU8(zip[`pipelines/${id}/${name}.jsonl`]));
  expect(rows("chat")).toMatchObject([{ text: "What does this do?" }]);
  expect(rows(`runs/${run.id}/dropped/few`).map(({ row }) => row.n)).toEqual([45, 46, 47, 48, 49]);
  expect(rows(`runs/${run.id}/reviews`).toSorted((a, b) => a.row.n - b.row.n)).toMatchObject(reviews);
  expect(reviews).toHaveLength(45);
});

test("deleting a workspace leaves none of its rows, prompts or replies on disk, even with a run under way", async () => {
  const [{ owner, pipeline, webhook }, other] = await Promise.all([furnish("kingfisher"), furnish("plover")]);
  await owner.run(pipeline);
  const [key, seat, held] = [await owner.withKey(), await takeSeat(owner, pipeline), Promise.withResolvers()];
  model.script = () => held.promise;
  await post(webhook, { rows: [{ text: "kingfisher three" }] });
  await until(() => model.calls.some(({ prompt }) => prompt.endsWith("three")));
  expect(filesHolding("kingfisher").length).toBeGreaterThan(3);

  expect(await statusOf(owner.send("DELETE W?confirm=personal"))).toBe(422);
  await owner.call("DELETE W?confirm=Personal");
  held.resolve();
  await seat.closed;
  expect(await Promise.all([owner.send("GET W"), key.send("GET W"), post(webhook, {})].map(statusOf))).toEqual([
    404, 401, 404,
  ]);
  expect((await other.owner.run(other.pipeline)).status).toBe("succeeded");
  await expect.poll(() => filesHolding("kingfisher"), { timeout: 20_000 }).toEqual([]);
});

test("past the storage quota an upload is refused, and the dataset stays as it was", async () => {
  const { owner } = await furnish("wren");
  const large = `${JSON.stringify({ text: "x".repeat(1000) })}\n`.repeat(1100);
  expect(await refusalOf(owner.send("PUT W/datasets/notes?filename=large.jsonl", large))).toMatchObject({
    status: 413,
    code: "storage_quota",
  });
  expect((await owner.call("GET W/datasets/notes")).rows).toBe(2);
  expect((await owner.call("GET W/quotas")).storage.limit).toBe(1_000_000);
});

test("past the quota of runs a run waits its turn", async () => {
  const { owner, pipeline } = await furnish("tern");
  const held = Promise.withResolvers();
  model.script = () => held.promise;
  const first = await owner.call(`POST W/pipelines/${pipeline}/runs`);
  const second = await owner.call(`POST W/pipelines/${pipeline}/runs`);
  expect([first.status, second.status]).toEqual(["running", "queued"]);
  expect((await owner.call("GET W/quotas")).runs).toEqual({ used: 1, waiting: 1, limit: 1 });
  held.resolve();
  expect((await owner.wait(second.id)).status).toBe("succeeded");
});

test("R6: a step that would write without end is paused at the storage quota", async () => {
  const owner = await signUp({ url: server.url });
  const combine = Object.fromEntries(["a", "b"].map((name) => [name, [...Array(1000).keys()]]));
  const document = chain(["many", "seed", { rows: [{ text: "x".repeat(500_000) }], combine }], ["out", "output"]);
  const run = await owner.run((await owner.call("POST W/pipelines", document)).id);
  expect(run).toMatchObject({ status: "paused", reason: { code: "storage" } });
});
