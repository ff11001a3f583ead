import { encode } from "fast-png";
import { expect, test } from "vitest";
import { until } from "../support/client.ts";
import { asking, modelPipeline, numbered } from "../support/model-runs.ts";
import { bagOfWords } from "../support/stand-in-wire.ts";

const answers = (run) => run.output.map(({ answer }) => answer);
const counting = ({ index }) => `reply ${index}`;
const rowOf = ({ prompt }) => Number(prompt.split(" ").at(-1));

test.concurrent.each(["anthropic", "openai-compatible"])(
  "M3, M9: with %s, a retry pays only for the rows that were cut off",
  async (provider) => {
    const script = (call) => (rowOf(call) % 40 === 7 && call.body.max_tokens < 100 ? { stop: "length" } : undefined);
    const { run, edit, reasons } = await modelPipeline({
      rows: numbered(120),
      nodes: [asking({ max_tokens: 50 })],
      script,
      endpoint: { provider },
    });
    const first = await run();
    expect(first).toMatchObject({
      status: "partial",
      nodes: { ask: { in: 120, out: 117, failed: 3 } },
      usage: { calls: 120 },
    });
    expect(await reasons(first)).toEqual(Array(3).fill(expect.stringMatching(/cut off.*50.*max_tokens/)));
    await edit({ max_tokens: 500 });
    const retry = await run({}, `POST W/runs/${first.id}/retry`);
    expect(retry).toMatchObject({ status: "succeeded", usage: { calls: 3, cachedCalls: 117 } });
    expect(retry.calls).toHaveLength(3);
    expect(answers(retry)).toEqual(numbered(120).map(({ text }) => `echo: ${text}`));
  },
);

test.concurrent(
  "M4: an invalid reply is asked for again with the error, and only the valid one is reused",
  async () => {
    const fields = { score: { type: "integer", minimum: 1, maximum: 5 } };
    const script = ({ body }) => {
      const [first, ...rest] = body.messages.filter(({ role }) => role === "user");
      return JSON.stringify({ score: first.content === "row 0" ? "four" : rest.length > 0 ? 4 : 7 });
    };
    const nodes = [["ask", "extract", { model: "main", prompt: "{{ text }}", fields }]];
    const { run, reasons } = await modelPipeline({ rows: numbered(2), nodes, script });
    const first = await run();
    expect(first.output).toEqual([{ n: 1, text: "row 1", score: 4 }]);
    expect(first.calls).toHaveLength(5);
    expect(first.calls.at(-1).prompt).toMatch(/cannot be used.*score/s);
    expect(await reasons(first)).toEqual([expect.stringContaining("no valid reply in 3 tries")]);
    const second = await run();
    expect(second.output).toEqual(first.output);
    expect(second.calls).toHaveLength(3);
  },
);

test.concurrent("M5, M6: rows that get a 400 at the start fail alone, and a passing 500 fails none", async () => {
  const troubled = new Set([30, 31]);
  const script = (call) =>
    rowOf(call) < 10
      ? { status: 400, error: { message: "Too long" } }
      : troubled.delete(rowOf(call))
        ? { status: 500 }
        : undefined;
  const { run, reasons } = await modelPipeline({ rows: numbered(250), script });
  const done = await run();
  expect(done.status).toBe("partial");
  expect(answers(done)).toEqual(
    numbered(250)
      .slice(10)
      .map(({ text }) => `echo: ${text}`),
  );
  expect(await reasons(done)).toEqual(Array(10).fill(expect.stringContaining("Too long")));
  expect(done.calls.filter(({ prompt }) => prompt.startsWith("row"))).toHaveLength(252);
  expect(done.calls).toHaveLength(253);
});

test.concurrent.each([
  [{ status: 401 }, /refused the API key/],
  [{ status: 429, error: { type: "insufficient_quota" } }, /no credit/],
  [{ status: 429, headers: { "retry-after": "3600" } }, /limiting the rate/],
])("M7: %j pauses the run with its cause, and it goes on once that is mended", async (fault, cause) => {
  const script = ({ index, headers }) => (index >= 20 && !headers.authorization ? fault : undefined);
  const { run, owner, standIn } = await modelPipeline({ rows: numbered(250), script, endpoint: { maxConcurrency: 4 } });
  const paused = await run();
  expect(paused).toMatchObject({
    status: "paused",
    reason: { code: "endpoint", message: expect.stringMatching(cause) },
  });
  expect(paused.calls.length).toBeLessThan(40);
  await owner.call("PUT W/models/main", standIn.endpoint({ apiKey: "mended" }));
  const done = await run({}, `POST W/runs/${paused.id}/resume`);
  expect(done).toMatchObject({ status: "succeeded", usage: { calls: 250 } });
  expect(done.calls).toHaveLength(230);
});

test.concurrent("M8: the cache misses on what shapes a reply, and hits on all else", async () => {
  const { run, edit, owner, standIn, P } = await modelPipeline({ rows: numbered(3), script: counting });
  const paidAfter = async (change) => (await change, (await run()).calls.length);
  const first = await run();
  expect(await paidAfter(edit({ max_tokens: 9000, as: "answer" }))).toBe(0);
  const renamed = [
    { type: "remove_node", id: "ask" },
    { type: "add_node", id: "renamed", op: "generate", params: asking({})[2], from: "rows" },
    { type: "connect", from: "renamed", to: "out" },
  ];
  await owner.call(`POST ${P}/mutations`, { mutations: renamed });
  expect(await run()).toMatchObject({ calls: [], output: first.output });
  for (const params of [
    { prompt: "Say {{ text }}" },
    { temperature: 0.2 },
    { system: "Be brief." },
    { effort: "low" },
  ]) {
    expect(await paidAfter(edit(params, "renamed"))).toBe(3);
  }
  expect(await paidAfter(owner.call("PUT W/models/main", standIn.endpoint({ apiKey: "another" })))).toBe(0);
  expect(await paidAfter(owner.call("PUT W/models/main", standIn.endpoint({ model: "another" })))).toBe(3);
});

test.concurrent("R7: the cache can be bypassed and cleared, and is the workspace's own", async () => {
  const { run, owner, standIn } = await modelPipeline({ rows: numbered(3), script: counting });
  const first = await run();
  const fresh = await run({ bypassCache: true });
  expect(answers(fresh).filter((answer) => answers(first).includes(answer))).toEqual([]);
  expect(await run()).toMatchObject({ calls: [], output: fresh.output });

  const other = await modelPipeline({ rows: numbered(3), endpoint: { baseUrl: standIn.url } });
  expect((await other.run()).usage).toMatchObject({ calls: 3, cachedCalls: 0 });

  expect((await owner.call("GET W/usage")).cache.replies).toBe(6);
  expect(await owner.call("DELETE W/models/main/cache")).toEqual({ cleared: 6 });
  expect((await run()).calls).toHaveLength(3);
});

test.concurrent("M10: equal prompts get answers of their own, and each row gets its own again", async () => {
  const nodes = [asking({ prompt: "Tell a joke.", n: 5 })];
  const { run, owner } = await modelPipeline({ rows: numbered(50), nodes, script: counting });
  const first = await run();
  expect(new Set(answers(first).flat()).size).toBe(250);
  expect(await run()).toMatchObject({ calls: [], output: first.output });
  await owner.upload("rows", numbered(52));
  const grown = await run();
  expect(grown.calls).toHaveLength(10);
  expect(new Set(answers(grown).flat()).size).toBe(260);
});

test.concurrent("M5, M11: texts are embedded together, joined by index, and a bad one fails alone", async () => {
  const script = ({ input }) =>
    input.includes("row 13")
      ? { status: 400, error: { message: "Too long" } }
      : { disturb: (items) => (items.length > 20 ? [items[3], ...items.slice(1).toReversed()] : items) };
  const nodes = [["ask", "embed", { model: "main", field: "text" }]];
  const { run, reasons } = await modelPipeline({
    rows: numbered(200),
    nodes,
    script,
    endpoint: { capabilities: ["embeddings"] },
  });
  const done = await run();
  expect(done.output).toEqual(
    numbered(200)
      .filter(({ n }) => n !== 13)
      .map((row) => ({ ...row, embedding: bagOfWords(row.text) })),
  );
  expect(await reasons(done)).toEqual([expect.stringContaining("Too long")]);
  expect(done.calls.length).toBeLessThan(30);
  expect((await run()).calls.map(({ input }) => input)).toEqual([["row 13"]]);
});

test.concurrent("R8: a run keeps to a told limit, and finds an untold one", async () => {
  const script = () => ({ delay: 20 });
  const told = await modelPipeline({ rows: numbered(60), script, endpoint: { maxConcurrency: 3 } });
  expect((await told.run()).status).toBe("succeeded");
  expect(told.standIn.peak).toBeLessThanOrEqual(3);
  const untold = await modelPipeline({ rows: numbered(100), script, limit: 5 });
  expect(await untold.run()).toMatchObject({ status: "succeeded", usage: { calls: 100 } });
});

test.concurrent("R10, E5: a preview makes 20 calls a node, once, and the run reuses them", async () => {
  const { owner, standIn, P, run } = await modelPipeline({ rows: numbered(50), script: counting });
  const preview = (models) => owner.call(`POST ${P}/preview`, { rows: 50, models });
  expect((await preview("cached")).nodes.ask).toMatchObject({ out: 0, pending: 50 });
  expect(standIn.calls).toEqual([]);
  const called = await preview("call");
  expect(called).toMatchObject({ nodes: { ask: { out: 20, pending: 30 } }, usage: { calls: 20 } });
  for (const models of ["call", "cached"])
    expect((await preview(models)).usage).toMatchObject({ calls: 0, cachedCalls: 20 });
  const done = await run();
  expect(done.calls).toHaveLength(30);
  expect(done.output.slice(0, 20)).toEqual(called.nodes.ask.after.map(({ row }) => row));
});

test.concurrent("a pause sends no more calls, and keeps those that were under way", async () => {
  const held = Promise.withResolvers<undefined>();
  const { owner, standIn, start, run } = await modelPipeline({
    rows: numbered(40),
    script: () => held.promise,
    endpoint: { maxConcurrency: 6 },
  });
  const id = await start();
  await until(() => standIn.calls.length === 6);
  await owner.call(`POST W/runs/${id}/pause`);
  held.resolve(undefined);
  await until(async () => (await owner.call("GET W/usage")).total.calls === 6);
  expect(standIn.calls).toHaveLength(6);
  expect(await run({}, `POST W/runs/${id}/resume`)).toMatchObject({ status: "succeeded", usage: { calls: 40 } });
  expect(standIn.calls).toHaveLength(40);
});

test.concurrent("an edit to an endpoint reaches a run at once, and so does its deletion", async () => {
  const holds = { old: Promise.withResolvers<undefined>(), new: Promise.withResolvers<undefined>() };
  const script = ({ headers }) => holds[headers.authorization.slice(7)].promise;
  const { owner, standIn, start } = await modelPipeline({
    rows: numbered(40),
    script,
    endpoint: { apiKey: "old", maxConcurrency: 2 },
  });
  const id = await start();
  await until(() => standIn.calls.length === 2);
  await owner.call("PUT W/models/main", standIn.endpoint({ apiKey: "new", maxConcurrency: 5 }));
  holds.old.resolve(undefined);
  await until(() => standIn.calls.length === 7);
  await owner.call("DELETE W/models/main");
  holds.new.resolve(undefined);
  expect(await owner.wait(id)).toMatchObject({
    status: "paused",
    reason: { message: expect.stringContaining("no model endpoint") },
  });
  expect(standIn.calls).toHaveLength(7);
});

test.concurrent("M8: an image reaches a vision endpoint, and is known to the cache by its bytes", async () => {
  const dot = (shade) => encode({ width: 1, height: 1, channels: 1, data: new Uint8Array([shade]) });
  const { owner, run, edit } = await modelPipeline({
    nodes: [asking({ prompt: "Describe it." })],
    endpoint: { capabilities: ["text", "vision"] },
  });
  const seen = async (dataset, shade) => {
    const { fields } = await owner.upload(dataset, dot(shade), "dot.png");
    await edit({ images: null });
    await edit({ dataset }, "rows");
    await edit({ images: [fields.find(({ type }) => type.kind === "image").name] });
    return (await run()).calls.map(({ body }) => body.messages[0].content.find((part) => part.image_url).image_url.url);
  };
  expect(await seen("black", 0)).toEqual([`data:image/png;base64,${Buffer.from(dot(0)).toString("base64")}`]);
  expect(await seen("copy", 0)).toEqual([]);
  expect(await seen("white", 255)).toHaveLength(1);
});
