import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { parseJson } from "../../worker/fields/values.ts";
import { chain, parseLines, signUp } from "../support/client.ts";
import { pdfOf, zip } from "../support/files.ts";
import { addMember, refusalOf, statusOf } from "../support/team.ts";
import { goodReviews, post, REVIEWS } from "../support/webhooks.ts";

async function setUp(settings = {}) {
  const owner = await signUp();
  const P = await goodReviews(owner);
  const webhook = await owner.call(`POST ${P}/webhooks`, { dataset: "reviews", ...settings });
  const ask = async (body) => parseJson(await (await post(webhook, body, { wait: 60 })).text());
  return { owner, P, webhook, ask };
}

const review = (id, stars) => ({ id, text: "Posted", meta: { stars, shop: "east" } });

test("posted rows stand in for the dataset in that run only, and a repeat gets the same run", async () => {
  const { owner, P, webhook } = await setUp();
  const body = { rows: [review(7, 4), review(8, 2)] };
  const replies = await Promise.all([1, 2, 3].map(() => post(webhook, body, { id: "once" })));
  expect(replies.map(({ status }) => status)).toEqual([202, 202, 202]);
  const [{ id }, ...repeats] = await Promise.all(replies.map((reply) => reply.json()));
  expect(repeats).toEqual([{ id }, { id }]);
  expect(await owner.wait(id)).toMatchObject({ status: "succeeded", author: { kind: "trigger" } });
  expect(await owner.rows(id, "out")).toEqual([review(7, 4)]);
  expect(await (await post(webhook, body, { id: "once" })).json()).toEqual({ id });
  expect((await owner.call(`GET ${P}/runs`)).items).toHaveLength(1);
  expect(parseLines(await owner.text("GET W/datasets/reviews/download"))).toEqual(REVIEWS);
});

test("a post runs the published version, never a half-made edit", async () => {
  const { owner, P, ask } = await setUp();
  const edit = (mutation) => owner.call(`POST ${P}/mutations`, { mutations: [mutation] });
  await edit({ type: "set_params", id: "good", params: { where: "meta.stars < 4" } });
  await edit({ type: "add_node", id: "half", op: "filter", params: {} });
  expect(await owner.call(`GET ${P}/triggers`)).toMatchObject({ draft: 3, published: { version: 1 }, changed: true });
  expect(await statusOf(owner.send(`POST ${P}/publish`))).toBe(422);
  expect((await ask({})).outputs).toEqual({ out: [REVIEWS[0]] });
  await owner.call(`POST ${P}/publish`, { version: 2 });
  expect((await ask("")).outputs).toEqual({ out: [REVIEWS[1]] });
  await owner.call(`DELETE ${P}/publish`);
  expect((await ask({})).error.code).toBe("not_published");
});

test("rows may omit what is not needed or add fields, and one of the wrong type fails alone", async () => {
  const { ask } = await setUp();
  const spare = parseJson('{"meta":{"stars":5},"extra":8123456789012345671,"__proto__":"kept"}');
  const reply = await ask({
    rows: [review(1, 5), review(2, "five"), spare, { ...review(4, 5), meta: { shop: "west" } }],
  });
  expect(reply.status).toBe("partial");
  expect(JSON.stringify(reply.outputs.out)).toBe(JSON.stringify([review(1, 5), spare]));
  expect(reply.failed.map(({ row, reason }) => [row.id, reason])).toEqual([
    [2, "`meta.stars` must be a number, not text."],
    [4, "`meta.stars` is missing."],
  ]);
  expect(await (await fetch(reply.downloads.out)).text()).toContain("8123456789012345671");
  expect(await ask('\uFEFF{"rows": []}')).toMatchObject({ status: "succeeded", outputs: { out: [] } });
});

test("a post that cannot run is refused in words, and starts nothing", async () => {
  const { owner, P, webhook } = await setUp();
  for (const [body, status, words] of [
    [{ rows: [{ id: 1, meta: { shop: "east" } }] }, 422, /No row has `meta.stars`, which `good` needs/],
    [{ rows: [{ id: 1 }] }, 422, /No row has `meta`/],
    [{ rows: ["text"] }, 422, /rows.0/],
    [[review(1, 5)], 422, /"rows"/],
    [{ row: review(1, 5) }, 422, /"rows"/],
    ['{"rows": [', 400, /JSON/],
  ]) {
    expect(await refusalOf(post(webhook, body))).toMatchObject({ status, message: expect.stringMatching(words) });
  }
  expect((await owner.call(`GET ${P}/runs`)).items).toEqual([]);
  expect((await refusalOf(owner.send(`POST ${P}/webhooks`, { dataset: "review" }))).message).toContain("`reviews`");
});

test("a bad or stale signature is a 401; a bearer secret counts only if allowed; secrets rotate", async () => {
  const { owner, P, webhook } = await setUp();
  const none = { rows: [] };
  const bearing = () =>
    statusOf(
      fetch(webhook.url, {
        method: "POST",
        headers: { authorization: `Bearer ${webhook.secret}` },
        body: '{"rows":[]}',
      }),
    );
  expect(await statusOf(post({ ...webhook, secret: "whsec_AAAA" }, none))).toBe(401);
  expect(await statusOf(post(webhook, none, { at: new Date(Date.now() - 600_000) }))).toBe(401);
  expect(await statusOf(post(webhook, none, { at: new Date(Date.now() + 600_000) }))).toBe(401);
  expect(await bearing()).toBe(401);
  await owner.call(`PATCH ${P}/webhooks/${webhook.id}`, { bearer: true });
  expect(await bearing()).toBe(202);

  const second = await owner.call(`POST ${P}/webhooks/${webhook.id}/rotate`);
  expect(await Promise.all([webhook, second].map((each) => statusOf(post(each, none))))).toEqual([202, 202]);
  const third = await owner.call(`POST ${P}/webhooks/${webhook.id}/rotate`, { graceHours: 0 });
  expect(await Promise.all([webhook, second, third].map((each) => statusOf(post(each, none))))).toEqual([
    401, 401, 202,
  ]);
  expect(await owner.text(`GET ${P}/triggers`)).not.toContain("whsec_");

  await owner.call(`PATCH ${P}/webhooks/${webhook.id}`, { enabled: false });
  expect(await statusOf(post(third, none))).toBe(409);
  await owner.call(`DELETE ${P}/webhooks/${webhook.id}`);
  expect(await statusOf(post(third, none))).toBe(404);
});

test("the rate limit is exact", async () => {
  const { webhook } = await setUp({ perMinute: 3 });
  const replies = await Promise.all(Array.from({ length: 8 }, () => post(webhook, { rows: [] })));
  expect(replies.map(({ status }) => status).toSorted()).toEqual([202, 202, 202, 429, 429, 429, 429, 429]);
  expect(replies.find(({ status }) => status === 429).headers.get("retry-after")).toBe("60");
});

test("R9: a key cannot make, or take over, a trigger above its ceiling", async () => {
  const { owner, P, webhook } = await setUp({ budget: 20 });
  const key = await owner.withKey({ ceiling: 1 });
  expect(await key.call(`POST ${P}/webhooks`)).toMatchObject({ budget: 1 });
  expect(await statusOf(key.send(`POST ${P}/schedules`, { cron: "0 3 * * *", budget: 2 }))).toBe(403);
  expect(await statusOf(key.send(`POST ${P}/webhooks/${webhook.id}/rotate`))).toBe(403);
  expect(await owner.wait((await (await post(webhook, {})).json()).id)).toMatchObject({ budget: 20 });
});

test("T1: a removed member's secret and links stop working", async () => {
  const { owner, P } = await setUp();
  const editor = await addMember(owner, "editor");
  const theirs = await editor.call(`POST ${P}/webhooks`);
  const { downloads } = await (await post(theirs, {}, { wait: 60 })).json();
  await owner.call(`DELETE W/members/${editor.id}`);
  expect(await statusOf(post(theirs, {}))).toBe(401);
  expect((await owner.call(`GET ${P}/triggers`)).webhooks.map(({ suspended }) => suspended)).toEqual([false, true]);
  expect(await statusOf(fetch(downloads.out))).toBe(404);
  const renewed = await owner.call(`POST ${P}/webhooks/${theirs.id}/rotate`);
  expect(await Promise.all([theirs, renewed].map((each) => statusOf(post(each, {}))))).toEqual([401, 202]);
  expect(await statusOf(fetch(downloads.out))).toBe(404);
});

async function takingFiles(filename, content, ...nodes) {
  const owner = await signUp();
  await owner.send(`PUT W/datasets/given?filename=${filename}`, content);
  const document = chain(["given", "dataset", { dataset: "given" }], ...nodes, ["out", "output"]);
  const P = `W/pipelines/${(await owner.call("POST W/pipelines", document)).id}`;
  const { url, secret } = await owner.call(`POST ${P}/webhooks`, { dataset: "given", bearer: true });
  const headers = { authorization: `Bearer ${secret}` };
  const ask = async (query, body) => (await fetch(`${url}?wait=60&${query}`, { method: "POST", headers, body })).json();
  return { owner, P, ask };
}

test("a posted document is read in that run, and a retry keeps it when the first run is deleted", async () => {
  const read = [
    ["read", "read_document"],
    ["odd", "code", { code: "if (row.page === 2) throw new Error('No'); return {}" }],
  ];
  const { owner, ask } = await takingFiles("old.pdf", await pdfOf("Stored"), ...read);
  const pdf = await pdfOf("Posted", "Second");
  const reply = await ask("filename=new.pdf", pdf);
  expect(reply).toMatchObject({ status: "partial", outputs: { out: [{ name: "new.pdf", text: "Posted" }] } });
  expect((await ask("", pdf)).error.message).toContain("?filename=");

  const { id } = await owner.call(`POST W/runs/${reply.id}/retry`);
  await owner.wait(id);
  await owner.call(`DELETE W/runs/${reply.id}`);
  const [{ file }] = await owner.rows(id, "out");
  expect((await (await owner.send(`GET W/file?key=${file.$file}`)).bytes()).length).toBe(pdf.length);
});

test("a posted table is held to the stored fields, and one that cannot be read whole starts nothing", async () => {
  const { owner, P, ask } = await takingFiles("old.csv", "zip,stars\n00420,5\n");
  for (const [query, body, words] of [
    ["filename=a.jsonl", '{"zip": "1", "stars": 1}\n{', /^a.jsonl: Line 2/],
    ["filename=a.zip", await zip({ "a.csv": "zip,stars\n1,1\n", "b.jsonl": "{" }), /b.jsonl/],
    ["filename=a.jsonl.gz", gzipSync('{"stars":1}\n'.repeat(100_001)), /at most 100,000 rows/],
  ])
    expect((await ask(query, body)).error.message).toMatch(words);
  expect((await owner.call(`GET ${P}/runs`)).items).toEqual([]);
  const { outputs } = await ask("filename=new.csv&columns=zip&columns=stars", "75001;4\n");
  expect(outputs.out).toEqual([{ zip: "75001", stars: 4 }]);
});
