import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { makeCall } from "../../../worker/models/calls.ts";
import { converseWith } from "../../../worker/models/converse.ts";
import { costOf, promptSize, worstTally } from "../../../worker/models/cost.ts";
import { apiRoot, PROVIDERS } from "../../../worker/models/endpoint.ts";
import { knownPrice } from "../../../worker/models/presets.ts";
import { bodyFor } from "../../../worker/models/providers/openai-body.ts";
import { startStandIn } from "../../support/stand-in.ts";

let standIn;
beforeAll(async () => void (standIn = await startStandIn()));
beforeEach(() => void (standIn.calls.length = 0));
afterAll(() => standIn.stop());

const SCORE = {
  type: "object",
  properties: { score: { type: "integer", minimum: 1, maximum: 5 } },
  required: ["score"],
};
const TOOLS = [{ name: "edit", description: "Edits.", inputSchema: { type: "object", properties: {} } }];

const connection = (provider, more) => ({ ...standIn.endpoint({ provider }), price: null, quirks: new Set(), ...more });
const sent = () => standIn.calls.at(-1).body;
const faultOf = (promise) => promise.then(expect.unreachable, (error) => error.fault);

function ask(to, script, request = {}) {
  standIn.script = typeof script === "function" ? script : () => script;
  const call = { request: { model: "main", messages: [{ role: "user", content: "Hello" }], ...request } };
  return makeCall(call, typeof to === "string" ? connection(to) : to, async () => new Uint8Array([1, 2, 3]));
}

const answer = async (...args) => (await ask(...args)).answers[0];

describe.each(PROVIDERS)("%s", (provider) => {
  describe.each([100, 50_000])("with a token limit of %i", (max_tokens) => {
    test("gives the text, the reasoning, the tokens and the cost", async () => {
      const priced = connection(provider, { price: { input: 2, output: 10 } });
      const script = { text: "Grüße, 世界 🌍", reasoning: "Be polite.", usage: { input: 1000, output: 100 } };
      const { answers, tally } = await ask(priced, script, { max_tokens, system: "Greet." });
      expect(answers).toEqual([{ reply: { text: script.text, reasoning: "Be polite." } }]);
      expect(tally).toMatchObject({ calls: 1, inputTokens: 1000, outputTokens: 100, cost: 0.003, unpricedTokens: 0 });
      expect(standIn.calls[0]).toMatchObject({ prompt: "Hello", system: "Greet.", body: { max_tokens } });
      expect(Boolean(sent().stream)).toBe(max_tokens > 100);
    });

    test("M3: a reply that was cut off or refused is an error, and is paid for", async () => {
      const { answers, tally } = await ask(provider, { text: "Half an", stop: "length" }, { max_tokens });
      expect(answers).toEqual([{ error: expect.stringMatching(/cut off .* `max_tokens`/) }]);
      expect(tally.outputTokens).toBeGreaterThan(0);
      expect(await answer(provider, { stop: "refusal" }, { max_tokens })).toEqual({
        error: "The model refused to answer.",
      });
    });

    test("a connection that breaks is a passing fault, never half an answer", async () => {
      expect(await faultOf(ask(provider, { drop: true }, { max_tokens }))).toMatchObject({ kind: "transient" });
    });

    test.each([
      ["request", { status: 400, error: { message: "prompt is too long" } }],
      ["request", { status: 413 }],
      ["request", { status: 500, error: { message: "input (1202 tokens) is too large to process." } }],
      ["endpoint", { status: 401 }],
      ["endpoint", { status: 402 }],
      ["endpoint", { status: 404, body: "<html>Not found</html>" }],
      ["endpoint", { status: 400, error: { message: "Your credit balance is too low to access the API." } }],
      ["endpoint", { status: 429, error: { type: "insufficient_quota" } }],
      ["endpoint", { status: 429, error: { code: "enforced_spend_limit_reached" } }],
      ["busy", { status: 429 }],
      ["busy", { status: 529 }],
      ["transient", { status: 408 }],
      ["transient", { status: 409 }],
      ["transient", { status: 503, body: "" }],
      ["transient", { body: "<html>Welcome</html>" }],
      ["transient", { body: null }],
    ])("the fault is %s for %j", async (kind, script) => {
      const fault = await faultOf(ask(provider, script, { max_tokens }));
      expect(fault).toMatchObject({ kind });
      expect(fault.message).not.toContain("<html>");
      expect(standIn.calls).toHaveLength(1);
    });
  });

  test.each([
    ["<think>score 1</think>\n5", { text: "5", reasoning: "score 1" }],
    ["score 1\n</think>\n\n5", { text: "5", reasoning: "score 1" }],
    ["Write <think>this</think> to think.", { text: "Write <think>this</think> to think." }],
  ])("M2: reasoning is parted from %j", async (text, reply) => {
    expect(await answer(provider, text)).toEqual({ reply });
  });

  test("reads Retry-After, and an error inside a 200", async () => {
    expect(await faultOf(ask(provider, { status: 429, headers: { "retry-after": "7" } }))).toMatchObject({
      retryAfter: 7000,
    });
    expect(await faultOf(ask(provider, { body: { error: { code: 402, message: "No credit" } } }))).toMatchObject({
      kind: "endpoint",
    });
  });

  test("an error after a stream's 200 is read as the fault it names", async () => {
    const body = `event: error\ndata: {"type":"error","error":{"type":"overloaded_error","message":"Later"}}\n\n`;
    const script = { body, headers: { "content-type": "text/event-stream" } };
    expect(await faultOf(ask(provider, script, { max_tokens: 50_000 }))).toMatchObject({ kind: "busy" });
  });

  test("gives up at the time-out", async () => {
    const hasty = connection(provider, { timeoutSeconds: 0.05 });
    expect(await faultOf(ask(hasty, { delay: 60_000 }))).toMatchObject({ kind: "timeout" });
  });

  test("sends images, and refuses a kind that no model reads", async () => {
    const image = { $file: "datasets/a/files/1", name: "a.png", type: "image/png", size: 3 };
    const messages = (file) => ({ messages: [{ role: "user", content: [file, "What is it?"] }] });
    await ask(provider, "A dot", messages(image));
    expect(JSON.stringify(sent().messages[0].content[0])).toMatch(/image\/png.*AQID/);
    const fault = await faultOf(ask(provider, "", messages({ ...image, type: "image/tiff" })));
    expect(fault).toMatchObject({ kind: "request", message: expect.stringContaining("a.png") });
  });

  test("a server that refuses the schema gets it in the prompt, from then on", async () => {
    const to = connection(provider);
    const script = ({ body }) =>
      body.response_format || body.output_config ? { status: 400, error: { message: "No schema here" } } : "{}";
    await ask(to, script, { schema: SCORE });
    standIn.calls.length = 0;
    await ask(to, script, { schema: SCORE });
    expect(standIn.calls.map(({ system }) => system)).toEqual([expect.stringContaining(JSON.stringify(SCORE))]);
  });

  test("converses: streams text, calls tools, and takes back their results with its reasoning", async () => {
    const toolCalls = [
      { name: "edit", input: { id: "first node" } },
      { name: "edit", input: {} },
    ];
    standIn.script = ({ index }) =>
      [
        { status: 529, headers: { "retry-after": "0" } },
        { text: "Editing the pipeline.", reasoning: "Plan.", toolCalls },
      ][index];
    const pieces = [];
    const messages: any[] = [{ role: "user", text: "Edit it" }];
    const to = connection(provider, { price: { input: 1, output: 1 } });
    const turn = await converseWith(to, { messages, tools: TOOLS, onText: (text) => pieces.push(text) });
    expect(pieces.length).toBeGreaterThan(1);
    expect(pieces.join("")).toBe("Editing the pipeline.");
    expect(turn).toMatchObject({ stop: "end", message: { text: "Editing the pipeline.", toolCalls } });
    expect(turn.cost).toBe((turn.usage.input + turn.usage.output) / 1e6);

    const results = turn.message.toolCalls.map(({ id }) => ({ id, text: `done ${id}` }));
    messages.push(JSON.parse(JSON.stringify(turn.message)), { role: "tool", results });
    await converseWith(to, { messages, tools: TOOLS });
    expect(JSON.stringify(sent().messages)).toMatch(/Plan\..*done call_1_0.*done call_1_1/);
    expect(sent().tool_choice).toBeUndefined();
    await converseWith({ ...to, model: "another" }, { messages, tools: TOOLS });
    expect(JSON.stringify(sent().messages)).not.toContain("Plan.");
  });

  test("a conversation shows no tagged reasoning, and stops when it is told to", async () => {
    standIn.script = () => "<think>Let me see about that.</think> Done and dusted.";
    const messages = [{ role: "user" as const, text: "Go" }];
    let shown = "";
    await converseWith(connection(provider), { messages, onText: (text) => (shown += text) });
    expect(shown).toBe("Done and dusted.");

    const stopping = new AbortController();
    standIn.script = () => (stopping.abort(new Error("Stopped")), { delay: 60_000 });
    await expect(converseWith(connection(provider), { messages, signal: stopping.signal })).rejects.toThrow("Stopped");
  });
});

describe("Anthropic alone", () => {
  test("gets no temperature, a closed schema without bounds, and the effort", async () => {
    await ask("anthropic", "{}", { temperature: 0.5, effort: "low", schema: SCORE });
    expect(sent()).not.toHaveProperty("temperature");
    expect(sent().output_config).toMatchObject({ effort: "low", format: { schema: { additionalProperties: false } } });
    expect(sent().output_config.format.schema.properties.score).not.toHaveProperty("maximum");
  });

  test("is asked to show its reasoning, unless the model cannot think", async () => {
    const script = ({ body }) =>
      body.thinking ? { status: 400, error: { message: "No adaptive thinking" } } : "Plain";
    expect(await answer("anthropic", script, { keepReasoning: true })).toEqual({ reply: { text: "Plain" } });
    expect(standIn.calls[0].body.thinking).toEqual({ type: "adaptive", display: "summarized" });
  });

  test("a schema that structured output would narrow goes in the prompt", async () => {
    for (const extra of [{ type: "object" }, {}]) {
      await ask("anthropic", "{}", { schema: { type: "object", properties: { extra } } });
      expect(sent().output_config).toBeUndefined();
      expect(sent().system).toContain('"extra"');
    }
  });

  test("caches a long system prompt and a conversation, and prices the cached tokens", async () => {
    const usage = {
      input_tokens: 100,
      cache_read_input_tokens: 1000,
      cache_creation_input_tokens: 400,
      output_tokens: 0,
    };
    const script = { body: { content: [], stop_reason: "end_turn", usage } };
    const { tally } = await ask(connection("anthropic", { price: { input: 1000, output: 0 } }), script, {
      system: "Rule. ".repeat(400),
    });
    expect(sent().system[0].cache_control).toEqual({ type: "ephemeral" });
    expect(tally).toMatchObject({ inputTokens: 1500, cost: 0.7 });
    standIn.script = () => "Hi";
    await converseWith(connection("anthropic"), { messages: [{ role: "user", text: "Hi" }] });
    expect(sent().cache_control).toEqual({ type: "ephemeral" });
  });

  test.each(["model_context_window_exceeded", "schema_enforcement_failed"])("%s is no answer", async (stop) => {
    expect(await answer("anthropic", { stop })).toHaveProperty("error");
  });
});

describe("OpenAI-compatible alone", () => {
  const bodyAt = (baseUrl) =>
    bodyFor(connection("openai-compatible", { baseUrl }), { turns: [], maxTokens: 9, schema: SCORE }, false) as any;

  test("each known server gets its own dialect", () => {
    expect(bodyAt("https://api.openai.com/v1")).toMatchObject({
      max_completion_tokens: 9,
      response_format: { type: "json_schema" },
    });
    expect(bodyAt("https://api.openai.com/v1")).not.toHaveProperty("max_tokens");
    expect(bodyAt("http://127.0.0.1:11434/v1")).not.toHaveProperty("max_completion_tokens");
    const deepSeek = bodyAt("https://api.deepseek.com");
    expect(deepSeek.response_format).toEqual({ type: "json_object" });
    expect(deepSeek.messages[0].content).toMatch(/json/i);
  });

  test("OpenAI behind a proxy is found out by its complaint", async () => {
    const error = {
      code: "unsupported_parameter",
      message: "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.",
    };
    await ask("openai-compatible", ({ body }) => (body.max_tokens ? { status: 400, error } : "Fine"), {
      max_tokens: 9,
    });
    expect(sent().max_completion_tokens).toBe(9);
  });

  test("reads `reasoning_content`, and estimates the tokens that a server leaves out", async () => {
    const body = { choices: [{ message: { content: "Four", reasoning_content: "2 + 2" }, finish_reason: "stop" }] };
    const { answers, tally } = await ask("openai-compatible", { body });
    expect(answers).toEqual([{ reply: { text: "Four", reasoning: "2 + 2" } }]);
    expect(tally.unpricedTokens).toBeGreaterThan(0);
  });

  test("M11: vectors are joined by index, and a missing or contradicted one is left out", async () => {
    const disturb = ([a, b, , d]) => [d, b, b, a, { ...d, embedding: [9] }];
    standIn.script = () => ({ vectors: [[1], [2], [3], [4]], disturb });
    const { answers } = await makeCall({ texts: ["a", "b", "c", "d"] }, connection("openai-compatible"), undefined);
    expect(answers).toEqual([{ vector: [1] }, { vector: [2] }, null, null]);
  });
});

test.each([
  ["openai-compatible", "https://example.com", "https://example.com/v1"],
  ["openai-compatible", "https://example.com/api/v1/chat/completions", "https://example.com/api/v1"],
  ["openai-compatible", "https://example.com/v1beta/openai/", "https://example.com/v1beta/openai"],
  ["anthropic", "https://example.com/v1/", "https://example.com"],
])("the %s base URL %s is understood", (provider: any, baseUrl, root) => {
  expect(apiRoot({ provider, baseUrl })).toBe(root);
});

test("R9: the worst case covers a token for every byte, at the long-prompt price", () => {
  const price = knownPrice("claude-haiku-5-5");
  const usage = { input: 120_000, output: 1000, cacheRead: 0, cacheWrite: 0 };
  expect(costOf(usage, price)).toBeCloseTo(0.0625);
  expect(worstTally(promptSize({ text: "字".repeat(40_000) }), 1000, price).cost).toBeGreaterThan(
    costOf({ ...usage, cacheWrite: 120_000 }, price),
  );
});
