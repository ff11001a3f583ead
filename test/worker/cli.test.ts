import { execFile } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { chain, parseLines, signUp } from "../support/client.ts";
import { startStandIn } from "../support/stand-in.ts";
import { goodReviews, REVIEWS } from "../support/webhooks.ts";

const cwd = mkdtempSync(join(tmpdir(), "sluice-cli-"));
afterAll(() => rmSync(cwd, { recursive: true, force: true }));

const write = (name, content) =>
  writeFileSync(join(cwd, name), typeof content === "string" ? content : JSON.stringify(content));
const read = (name) => readFileSync(join(cwd, name), "utf8");

const sluice = (line, env = {}) =>
  new Promise((resolve) => {
    const args = [join(import.meta.dirname, "../../cli/main.ts"), ...line.split(" ")];
    execFile(
      process.execPath,
      args,
      { cwd, env: { ...process.env, XDG_CACHE_HOME: cwd, ...env } },
      (error, stdout, stderr) => resolve({ status: error?.code ?? 0, stdout, stderr }),
    );
  });

const through = (...node) => chain(["docs", "dataset", { dataset: "reviews" }], node, ["out", "output"]);

let owner, remote;

beforeAll(async () => {
  owner = await signUp();
  await owner.upload("reviews", REVIEWS);
  const { key } = await owner.withKey();
  remote = (line) => sluice(`${line} --server ${owner.url}`, { SLUICE_KEY: key });
  write("reviews.csv", "\uFEFFzip;stars\r\n00420;5\r\n00421;1\r\n");
});

test("on a server of its own, a run pauses at its budget, and goes on without paying twice", async () => {
  const model = await startStandIn(({ headers }) => ({
    text: headers.authorization,
    usage: { input: 0, output: 1000 },
  }));
  onTestFinished(model.stop);
  write("models.json", { model: model.endpoint({ apiKeyEnv: "MODEL_KEY", price: { input: 0, output: 1000 } }) });
  write("ask.json", through("ask", "generate", { model: "model", prompt: "{{ zip }}", as: "reply", max_tokens: 1000 }));
  const line = "run ask.json --input reviews=reviews.csv --models models.json --out asked";
  expect(await sluice(`${line} --budget 1.5`, { MODEL_KEY: "secret" })).toMatchObject({
    status: 3,
    stderr: expect.stringMatching(/budget/),
  });
  expect([model.calls.length, existsSync(join(cwd, "asked/out.jsonl"))]).toEqual([1, false]);
  expect(await sluice(line, { MODEL_KEY: "secret" })).toMatchObject({ status: 0, stdout: "asked/out.jsonl\n" });
  expect(parseLines(read("asked/out.jsonl"))).toEqual([
    { zip: "00420", stars: 5, reply: "Bearer secret" },
    { zip: "00421", stars: 1, reply: "Bearer secret" },
  ]);
  expect(model.calls).toHaveLength(2);
});

test("on a shared server, inputs replace no dataset, and partial and failed runs have statuses of their own", async () => {
  mkdirSync(join(cwd, "parts"));
  write("parts/a.jsonl", '{"stars":5}\n');
  write("parts/b.jsonl", '{"stars":null}\n');
  write("good.json", through("good", "filter", { where: "stars >= 4" }));
  const before = await owner.call("GET W/datasets");
  expect((await remote("run good.json --input reviews=parts --out good")).status).toBe(2);
  expect(parseLines(read("good/out.jsonl"))).toEqual([{ stars: 5 }]);
  expect(parseLines(read("good/good.failed.jsonl"))).toMatchObject([{ row: { stars: null } }]);
  expect(await owner.call("GET W/datasets")).toEqual(before);

  write("sure.json", through("sure", "assert", { min_rows: 3 }));
  expect(await remote("run sure.json --out sure")).toMatchObject({
    status: 4,
    stderr: expect.stringMatching(/The run is kept/),
  });
});

test("a workspace's endpoint is the one in --models, however its URL is written", async () => {
  const model = await startStandIn(() => ({ text: "Fine" }));
  onTestFinished(model.stop);
  const { provider, model: name, baseUrl } = model.endpoint();
  const { origin } = new URL(baseUrl);
  await owner.call("PUT W/models/same", { provider, model: name, baseUrl: origin });
  write("same.json", { same: { provider, model: name, baseUrl: `${origin}/v1` } });
  write("say.json", through("ask", "generate", { model: "same", prompt: "{{ text }}", as: "reply" }));
  expect(await remote("run say.json --models same.json --out said")).toMatchObject({ status: 0 });
});

test("what cannot start is said in words, with status 1", async () => {
  write("typo.json", through("good", "filter", { where: "strs >= 4" }));
  write("broken.json", "{");
  write("lone.json", through("ask", "generate", { model: "writer", prompt: "{{ zip }}", as: "reply" }));
  const tried = [
    [remote("validate typo.json --input reviews=reviews.csv"), /`good`.*`stars`/],
    [sluice("run typo.json --out none"), /--input reviews=FILE/],
    [sluice("run typo.json --input reviews=absent.csv --out none"), /absent.csv/],
    [sluice("run lone.json --input reviews=reviews.csv --out none"), /^lone.json: node `ask`.*`writer`.*--models/],
    [sluice("validate broken.json"), /broken.json: not valid JSON/],
  ];
  for (const [result, words] of tried) {
    expect(await result).toMatchObject({ status: 1, stderr: expect.stringMatching(words) });
    expect((await result).stderr).not.toMatch(/\n +at /);
  }
});

test("P7: push updates what was pulled, and loses no edit that it has not seen", async () => {
  const P = await goodReviews(owner);
  const where = async () => (await owner.call(`GET ${P}`)).nodes[1].params.where;
  await remote(`pull ${P.split("/").at(-1)} pulled.json`);
  const pulled = read("pulled.json");
  const push = (stars, flags = "--publish") => {
    write("pulled.json", pulled.replace(">= 4", `>= ${stars}`));
    return remote(`push pulled.json ${flags}`);
  };
  await owner.call(`POST ${P}/mutations`, { mutations: [{ type: "move_node", id: "good", position: { x: 5, y: 5 } }] });
  expect([(await push(3)).status, (await push(2)).status]).toEqual([0, 0]);
  expect((await owner.call(`GET ${P}`)).nodes[1]).toMatchObject({
    params: { where: "meta.stars >= 2" },
    position: { x: 5, y: 5 },
  });
  expect(await owner.call(`GET ${P}/triggers`)).toMatchObject({ published: { version: 4 } });

  await owner.call(`POST ${P}/mutations`, {
    mutations: [{ type: "set_params", id: "good", params: { where: "id > 0" } }],
  });
  expect(await push(1)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/Owner changed the pipeline in version 5/),
  });
  expect(await where()).toBe("id > 0");
  await push(1, "--force");
  expect(await where()).toBe("meta.stars >= 1");
});
