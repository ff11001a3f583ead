import { afterAll, beforeAll, expect, test } from "vitest";
import { signUp } from "../support/client.ts";
import { startStandIn } from "../support/stand-in.ts";

const KEY = "sk-test-0123456789abcdef";
let owner, standIn;

beforeAll(async () => {
  [owner, standIn] = await Promise.all([signUp(), startStandIn()]);
});
afterAll(() => standIn.stop());

const put = (name, more, who = owner) => who.call(`PUT W/models/${name}`, standIn.endpoint(more));
const statusOf = async (who, route, body) => (await who.send(route, body)).status;

test.each(["anthropic", "openai-compatible"])("T2: a key reaches the %s provider and no one else", async (provider) => {
  const shown = [await put("keyed", { provider, apiKey: ` ${KEY}\n` })];
  standIn.script = () => undefined;
  expect(await owner.call("POST W/models/keyed/test")).toMatchObject({ ok: true });
  const { headers } = standIn.calls.at(-1);
  expect(headers["x-api-key"] ?? headers.authorization).toContain(KEY);

  standIn.script = () => ({ status: 401, error: { message: `Incorrect key: ${KEY}` } });
  const failed = await owner.call("POST W/models/keyed/test");
  expect(failed).toMatchObject({ ok: false, message: "The provider refused the API key (401): Incorrect key: [key]" });
  for (const route of ["GET W/models", "GET W/models/keyed", "GET W/audit"]) shown.push(await owner.call(route));
  expect(shown[0].hasKey).toBe(true);
  expect(JSON.stringify(shown)).not.toMatch(/0123456789abcdef|sealed/);
});

test("T2: an edit keeps the key, unless it changes the URL", async () => {
  await put("moved", { apiKey: KEY });
  expect((await put("moved", { model: "other", baseUrl: `${standIn.url}/v1/` })).hasKey).toBe(true);
  expect((await put("moved", { baseUrl: `${standIn.url}/elsewhere` })).hasKey).toBe(false);
  expect((await put("moved")).hasKey).toBe(false);
  await put("moved", { apiKey: KEY });
  expect((await put("moved", { apiKey: null })).hasKey).toBe(false);
});

test("T3: a model call follows no redirect", async () => {
  const elsewhere = await startStandIn();
  standIn.script = () => ({ status: 307, headers: { location: `${elsewhere.url}/v1/chat/completions` } });
  for (const provider of ["anthropic", "openai-compatible"]) {
    await put("redirected", { provider });
    expect((await owner.call("POST W/models/redirected/test")).message).toContain("follows no redirect");
  }
  expect(elsewhere.calls).toEqual([]);
  await elsewhere.stop();
});

test("an endpoint that cannot work is refused", async () => {
  const bad = [
    { baseUrl: "models.example.com" },
    { baseUrl: `${standIn.url}?key=1` },
    { capabilities: ["batch"] },
    { provider: "anthropic", capabilities: ["embeddings"] },
    { apiKey: "two\nlines" },
    { price: { input: -1, output: 1 } },
  ];
  for (const more of bad)
    expect([400, 422]).toContain(await statusOf(owner, "PUT W/models/bad", standIn.endpoint(more)));
  expect(await statusOf(owner, "GET W/models/bad")).toBe(404);
});

test("R9: only a signed-in owner changes prices and the cap", async () => {
  const key = await owner.withKey({ role: "owner" });
  const price = { input: 3, output: 9 };
  expect(await put("priced", { model: "claude-opus-5-6" }, key)).toMatchObject({
    price: { input: 4, output: 20 },
    priceSource: "known",
  });
  expect(await put("priced", { price })).toMatchObject({ price, priceSource: "owner" });
  for (const changed of [{ input: 0, output: 0 }, null]) {
    expect(await statusOf(key, "PUT W/models/priced", standIn.endpoint({ price: changed }))).toBe(403);
  }
  for (const more of [{ price }, { model: "other" }, {}]) expect((await put("priced", more, key)).price).toEqual(price);
  expect(await statusOf(key, "PUT W/usage/cap", { cap: 500 })).toBe(403);
  expect((await key.call("GET W/usage")).cap).toBe(50);
});

test("R9: a connection test is counted, and stops at the monthly cap", async () => {
  const fresh = await signUp();
  standIn.script = () => ({ usage: { input: 10, output: 5 } });
  await put("main", { price: { input: 1000, output: 2000 } }, fresh);
  await fresh.call("POST W/models/main/test");
  const { items, used } = await fresh.call("GET W/usage");
  expect(items).toMatchObject([
    { endpoint: "main", kind: "test", calls: 1, inputTokens: 10, outputTokens: 5, cost: 0.02 },
  ]);
  expect(used).toBe(0.02);
  await fresh.call("PUT W/usage/cap", { cap: 0.03 });
  await expect(fresh.call("POST W/models/main/test")).rejects.toThrow(/402.*monthly cap of \$0.03/);
});

test("an embeddings endpoint is tested with a text, and is gone once deleted", async () => {
  await put("vectors", { model: "some-embedder" });
  standIn.script = () => undefined;
  expect((await owner.call("POST W/models/vectors/test")).message).toContain("64 dimensions");
  await owner.call("DELETE W/models/vectors");
  expect((await owner.call("GET W/models")).items.map(({ name }) => name)).not.toContain("vectors");
  expect(await statusOf(owner, "POST W/models/vectors/test")).toBe(404);
});
