import { expect, onTestFinished, test } from "vitest";
import { signUp, until } from "../support/client.ts";
import { fromBothSides } from "../support/limits.ts";
import { startServer } from "../support/server.ts";
import { openSocket } from "../support/socket.ts";
import { startStandIn } from "../support/stand-in.ts";

const add = (id, op, params, from) => ({ type: "add_node", id, op, params, from });
const edit = (mutations, more) => ({ toolCalls: [{ name: "edit_pipeline", input: { mutations, ...more } }] });
const SOURCE = add("src", "dataset", { dataset: "notes" });
const RULES = [SOURCE, add("good", "filter", { where: "stars >= 4" }, "src"), add("out", "output", {}, "good")];
const never = () => new Promise(() => {});

/** An empty pipeline whose assistant gives the replies in order. Calls without tools are the pipeline's own. */
async function chatWith(replies, { url, ...endpoint } = {}) {
  const standIn = await startStandIn(({ body }) =>
    body.tools ? [replies.shift()].map((reply) => (typeof reply === "function" ? reply() : reply))[0] : undefined,
  );
  onTestFinished(standIn.stop);
  const owner = await signUp({ url });
  await owner.upload("notes", [
    { text: "Sturdy", stars: 5 },
    { text: "Flimsy", stars: 1 },
  ]);
  await owner.call(
    "PUT W/models/main",
    standIn.endpoint({ apiKey: "key", price: { input: 2, output: 10 }, ...endpoint }),
  );
  const { id } = await owner.call("POST W/pipelines", { name: "Chat" });
  const path = `W/pipelines/${id}`;
  const send = (text, more) => owner.call(`POST ${path}/chat`, { text, ...more });
  const latest = async () => (await owner.call(`GET ${path}/chat`)).items.at(-1);
  const ended = () => until(async () => [await latest()].find(({ status }) => status !== "running"));
  const nodes = async () => (await owner.call(`GET ${path}`)).nodes.map((node) => node.id);
  return { owner, standIn, id, path, send, latest, ended, nodes, say: (text, more) => send(text, more).then(ended) };
}

test.for(["openai-compatible", "anthropic"])(
  "%s: a turn mends its edit, streams its words, is paid for, and is undone whole",
  async (provider) => {
    const replies = [
      edit([add("src", "dataset", { dataset: "nots" })]),
      edit(RULES.slice(0, 2)),
      edit(RULES.slice(2), { run: true }),
      "One row is left.",
    ];
    const { owner, standIn, id, path, say, nodes } = await chatWith(replies, { provider });
    const canvas = await openSocket(owner, id);
    const turn = await say("Keep the good notes");
    expect(turn).toMatchObject({ status: "done", versions: [2, 3] });
    expect(turn.steps.map((step) => step.text ?? `${step.title}: ${step.state}`)).toEqual([
      "Add src: failed",
      "Add src, good: done",
      "Add out: done",
      "One row is left.",
    ]);
    expect(turn.steps[2].result).toContain("succeeded");
    expect(standIn.calls[1].prompt).toContain("`notes`");
    expect(turn.usage.cost).toBeGreaterThan(0);
    expect((await owner.call("GET W/usage")).total.cost).toBeCloseTo(turn.usage.cost, 9);
    await canvas.next(({ data }) => data?.type === "writing");
    expect(JSON.stringify(standIn.calls[0].body).includes("cache_control")).toBe(provider === "anthropic");
    expect(await owner.call(`POST ${path}/chat/turns/${turn.id}/undo`)).toMatchObject({ undone: true });
    expect(await nodes()).toEqual([]);
    canvas.close();
  },
);

test("each turn starts from the latest pipeline, hand edits and selection included", async () => {
  const { owner, standIn, path, say } = await chatWith([edit(RULES), "Built.", "It keeps two stars and up."]);
  const first = await say("Keep the good notes");
  await owner.call(`POST ${path}/mutations`, {
    mutations: [{ type: "set_params", id: "good", params: { where: "stars >= 2" } }],
  });
  await say("What does this do?", { selected: ["good"] });
  const { prompt, body } = standIn.calls.at(-1);
  expect(prompt).toMatch(/stars >= 2[^]*selected: good[^]*What does this do/);
  expect(JSON.stringify(body.messages)).toContain("Keep the good notes");
  expect((await owner.send(`POST ${path}/chat/turns/${first.id}/undo`)).status).toBe(409);
});

test("a run that costs money waits for a person, and starts once", async () => {
  const asking = [
    SOURCE,
    add("ask", "generate", { model: "main", prompt: "{{ text }}", as: "reply" }, "src"),
    add("out", "output", {}, "ask"),
  ];
  const { owner, path, say } = await chatWith([edit(asking, { run: true }), "Approve it when ready."]);
  const turn = await say("Answer each note");
  expect(turn.approval).toMatchObject({ state: "asked" });
  expect((await owner.call("GET W/runs")).items).toEqual([]);
  const clicks = await Promise.all([1, 2].map(() => owner.send(`POST ${path}/chat/turns/${turn.id}/approve`, {})));
  expect(clicks.map(({ status }) => status).toSorted()).toEqual([200, 409]);
  const { approval } = await clicks.find(({ ok }) => ok).json();
  expect((await owner.wait(approval.run)).status).toBe("succeeded");
});

test("a turn can be stopped, keeps what it committed, and holds off a second one meanwhile", async () => {
  const { owner, standIn, path, send, say, latest, nodes } = await chatWith([edit([SOURCE]), never, "Here."]);
  await send("Build it");
  await until(() => standIn.calls.length === 2);
  expect((await owner.send(`POST ${path}/chat`, { text: "Again" })).status).toBe(409);
  await owner.call(`POST ${path}/chat/stop`);
  expect(await latest()).toMatchObject({ status: "stopped", versions: [2] });
  expect(await nodes()).toEqual(["src"]);
  expect(await say("Are you there?")).toMatchObject({ status: "done", steps: [{ text: "Here." }] });
});

test("a provider's refusal, a cut-off reply and a missing endpoint each say so", async () => {
  const { owner, path, say } = await chatWith([
    { status: 401, error: { message: "Bad key" } },
    { text: "Half", stop: "length" },
  ]);
  expect(await say("One")).toMatchObject({ status: "failed", error: expect.stringMatching(/key/i) });
  expect(await say("Two")).toMatchObject({ status: "failed", error: expect.stringContaining("cut off") });
  await owner.call("DELETE W/models/main");
  expect(await (await owner.send(`POST ${path}/chat`, { text: "Three" })).json()).toMatchObject({
    error: { code: "no_model" },
  });
});

test("a turn goes on by itself after the server is killed", async () => {
  const first = await startServer();
  onTestFinished(first.stop);
  const { standIn, send, ended, nodes } = await chatWith([edit(RULES), never, "Built."], { url: first.url });
  await send("Build it");
  await until(() => standIn.calls.length === 2);
  await first.kill();
  const second = await startServer({ port: first.port, data: first.data });
  onTestFinished(second.kill);
  expect(await ended()).toMatchObject({ status: "done", versions: [2] });
  expect(await nodes()).toEqual(["src", "good", "out"]);
});

test("a turn counts the tokens that the provider had cached once", async () => {
  const usage = { input_tokens: 10, cache_read_input_tokens: 100, cache_creation_input_tokens: 5, output_tokens: 1 };
  const events = [
    { type: "message_start", message: { role: "assistant", content: [], usage } },
    { type: "message_delta", delta: { stop_reason: "end_turn" }, usage: { output_tokens: 1 } },
    { type: "message_stop" },
  ];
  const body = events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join("");
  const { say } = await chatWith([{ body, headers: { "content-type": "text/event-stream" } }], {
    provider: "anthropic",
  });
  expect((await say("Hello")).usage.inputTokens).toBe(115);
});

const LOOK = { name: "get_pipeline", input: {} };

fromBothSides([
  [
    "the length of a message",
    20_000,
    "20000",
    async (length) => {
      const { say, standIn } = await chatWith(["Read."]);
      expect((await say("x".repeat(length))).status).toBe("done");
      expect(standIn.calls[0].prompt).toContain("x".repeat(length));
    },
  ],
  [
    "the tool calls of a turn",
    25,
    "25 tool calls",
    async (count) => {
      const { say } = await chatWith([{ toolCalls: [LOOK] }, { toolCalls: Array(count - 1).fill(LOOK) }, "Seen."]);
      const { steps, error } = await say("Look");
      expect(steps.filter(({ type }) => type === "tool")).toHaveLength(25);
      if (error) throw new Error(error);
      expect(steps.at(-1).text).toBe("Seen.");
    },
  ],
]);
