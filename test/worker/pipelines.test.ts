import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { chain, signUp } from "../support/client.ts";
import { anyMutation } from "../support/draft.ts";
import { openSocket } from "../support/socket.ts";

const document = chain(
  ["src", "dataset", { dataset: "reviews" }],
  ["good", "filter", { where: "stars >= 4" }],
  ["out", "output"],
);
const where = (text) => [{ type: "set_params", id: "good", params: { where: text } }];

let owner;

beforeAll(async () => {
  owner = await signUp();
  await owner.upload("reviews", [{ text: "Fine", stars: 4 }]);
});

async function create() {
  const { id } = await owner.call("POST W/pipelines", document);
  const path = `W/pipelines/${id}`;
  return {
    id,
    path,
    mutate: (batch) => owner.send(`POST ${path}/mutations`, batch),
    read: () => owner.call(`GET ${path}`),
  };
}

test("a new workspace holds a sample that runs with no model key", async () => {
  const fresh = await signUp();
  const { items } = await fresh.call("GET W/pipelines");
  const run = await fresh.run(items[0].id);
  expect(run.status).toBe("succeeded");
  const rows = await fresh.rows(run.id, "out");
  expect(rows.map(({ id }) => id)).toEqual([1, 2, 4, 6, 8, 9, 11, 12]);
  expect(rows[0].text).toBe("The kettle boils a full litre in under three minutes & the lid never sticks.");
});

test("P1, P7: a batch gets 200, 409 or 422, and a resend gets the first reply", async () => {
  const { mutate, read } = await create();
  const first = await (await mutate({ id: "x", mutations: where("stars >= 3") })).json();
  expect(first).toEqual({ version: 2, problems: [] });
  expect(await (await mutate({ id: "x", mutations: where("stars >= 3") })).json()).toEqual(first);
  expect((await mutate({ baseVersion: 1, mutations: where("stars >= 1") })).status).toBe(409);
  const rejected = await mutate({ mutations: [{ type: "remove_node", id: "out" }, ...where("star >= 1")] });
  expect([rejected.status, (await rejected.json()).error.problems[0]]).toMatchObject([
    422,
    { code: "unknown_field", node: "good", mutation: 1 },
  ]);
  expect(await read()).toMatchObject({ version: 2, nodes: { length: 3 } });
});

test("a rejected document leaves no pipeline behind", async () => {
  const response = await owner.send("POST W/pipelines", {
    ...document,
    name: "Never",
    edges: [{ from: "good", to: "good" }],
  });
  expect(response.status).toBe(422);
  expect((await owner.call("GET W/pipelines")).items.map(({ name }) => name)).not.toContain("Never");
});

test("P1: edits sent at once each get a version of their own", async () => {
  const { mutate, read } = await create();
  const added = Array.from({ length: 20 }, (_, i) => ({ type: "add_node", id: `n${i}`, op: "output", from: "good" }));
  const replies = await Promise.all(added.map(async (mutation) => (await mutate({ mutations: [mutation] })).json()));
  expect(new Set(replies.map(({ version }) => version)).size).toBe(20);
  expect(await read()).toMatchObject({ version: 21, nodes: { length: 23 } });
});

test("P6: history names each author, and restore is a new commit", async () => {
  const { path, read } = await create();
  await (await owner.withKey()).call(`POST ${path}/mutations`, { mutations: where("stars >= 1") });
  await owner.call(`POST ${path}/restore`, { version: 1 });
  const { items } = await owner.call(`GET ${path}/history`);
  expect(items.map(({ version, author }) => [version, author.kind])).toEqual([
    [3, "person"],
    [2, "key"],
    [1, "person"],
  ]);
  expect((await read()).nodes).toEqual(document.nodes);
});

test("F1: a long number in a parameter keeps its digits through storage and export", async () => {
  const body = '{"name":"Ids","nodes":[{"id":"s","op":"seed","params":{"rows":[{"id":8123456789012345671}]}}]}';
  const { id } = await owner.call("POST W/pipelines", body);
  expect(await owner.text(`GET W/pipelines/${id}/export`)).toContain("8123456789012345671");
});

test("P8: sockets get a snapshot, each change in order, news of a replaced dataset, and the end of the pipeline", async () => {
  const own = await signUp();
  await own.upload("reviews", [{ text: "Fine", stars: 4 }]);
  const { id } = await own.call("POST W/pipelines", document);
  const [one, two] = [await openSocket(own, id), await openSocket(own, id)];
  expect(two.messages[0]).toMatchObject({ type: "snapshot", state: { version: 1 }, peers: { length: 2 } });
  one.send({ type: "edit", id: "e1", baseVersion: 1, mutations: where("stars >= 2") });
  await two.next(({ id: edit }) => edit === "e1");
  two.send({ type: "edit", id: "e2", baseVersion: 1, mutations: where("stars >= 5") });
  expect(await two.next(({ id: edit }) => edit === "e2")).toMatchObject({
    type: "rejected",
    error: { code: "conflict" },
  });
  await own.upload("reviews", [{ text: "Fine" }]);
  expect((await one.next(({ type }) => type === "checked")).problems).toMatchObject([
    { code: "unknown_field", node: "good" },
  ]);
  await own.call(`DELETE W/pipelines/${id}`);
  expect((await one.closed).code).toBe(4404);
  expect((await own.send(`GET W/pipelines/${id}`)).status).toBe(404);
});

test("no batch or socket message gets a 500, or ends the socket", async () => {
  const { id, mutate } = await create();
  const socket = await openSocket(owner, id);
  const damaged = fc.tuple(
    anyMutation,
    fc.constantFrom("id", "params", "from", "to", "op", "index", "type"),
    fc.jsonValue({ maxDepth: 2 }),
  );
  const batches = fc
    .sample(damaged, { seed: 2031, numRuns: 80 })
    .map(([mutation, key, value]) => ({ mutations: [{ ...mutation, [key]: value }] }));
  const texts = ["", "null", "[", "[]", '{"mutations":1e999}', `{"mutations":${"[".repeat(5000)}${"]".repeat(5000)}}`];
  for (const body of [...batches, ...texts])
    expect((await mutate(body)).status, JSON.stringify(body)).toBeLessThan(500);
  for (const [n, batch] of batches.entries()) socket.send({ type: "edit", id: `s${n}`, baseVersion: 999, ...batch });
  for (const text of [...texts, new Uint8Array(3)]) socket.socket.send(text);
  socket.send({
    type: "edit",
    id: "last",
    baseVersion: 999,
    mutations: [{ type: "rename_pipeline", name: "Still here" }],
  });
  expect(await socket.next(({ id: edit }) => edit === "last")).toMatchObject({ type: "change" });
  expect(socket.messages.filter(({ error }) => error?.code === "internal")).toEqual([]);
  socket.close();
});

test("OpenAPI describes the fixed routes, and refers to nothing that it lacks", async () => {
  const text = await owner.text("GET /api/openapi.json");
  const { paths, components } = JSON.parse(text);
  expect(Object.keys(paths)).toEqual(
    expect.arrayContaining([
      "/api/health",
      "/api/auth/sign-up/email",
      "/api/workspaces/{workspace}/pipelines/{pipeline}/mutations",
    ]),
  );
  const targets = new Set(Array.from(text.matchAll(/"\$ref":"([^"]*)"/g), ([, target]) => target));
  const missing = [...targets]
    .map((target) => target.split("/"))
    .filter(([, , kind, name]) => !components[kind]?.[name]);
  expect(missing).toEqual([]);
});

test("a history of large edits comes in pages that one call can carry", async () => {
  const owner = await signUp();
  const { id } = await owner.call("POST W/pipelines", { name: "Large", nodes: [{ id: "x", op: "seed" }] });
  for (let n = 0; n < 12; n++) {
    const mutations = [{ type: "set_params", id: "x", params: { rows: [{ n, text: "x".repeat(800_000) }] } }];
    await owner.call(`POST W/pipelines/${id}/mutations`, { mutations });
  }
  const page = async (before) =>
    (await owner.call(`GET W/pipelines/${id}/history?before=${before}`)).items.map(({ version }) => version);
  expect([await page(14), await page(4)]).toEqual([
    [13, 12, 11, 10, 9, 8, 7, 6, 5, 4],
    [3, 2, 1],
  ]);
});
