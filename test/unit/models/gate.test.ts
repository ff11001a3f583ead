import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { ModelClient } from "../../../worker/models/client.ts";
import { Halt } from "../../../worker/models/contract.ts";
import { noTally } from "../../../worker/models/cost.ts";
import { Dispatcher } from "../../../worker/models/gate/dispatcher.ts";
import { Purse, stopped } from "../../../worker/models/gate/purse.ts";
import { Throttle } from "../../../worker/models/gate/throttle.ts";
import { rationed } from "../../../worker/models/ration.ts";
import { sleep } from "../../../worker/models/waiting.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

async function finished(promise) {
  let done = false;
  const ending = promise.finally(() => (done = true));
  ending.catch(() => undefined);
  for (let steps = 0; !done && steps < 20_000; steps++) await vi.advanceTimersByTimeAsync(50);
  return ending;
}

/** A dispatcher on a simulated clock. Each call costs $0.01 and could cost $0.10. `behave` may give a fault. */
function simulate(
  behave = (_prompt, _flying): any => undefined,
  { budget = 1e6, maxConcurrency = null, slow = 0 } = {},
) {
  const world = { calls: [] as any[], flying: 0, peak: 0, spent: 0, budget };
  const purse = new Purse(
    async (holds) => {
      const room = world.budget - world.spent;
      await sleep(5);
      const limit = { code: "budget" as const, amount: world.budget };
      return holds.map(({ held, wanted }) => ({ more: Math.min(wanted, room - held), room, limit, stopped: false }));
    },
    () => dispatcher.queue.advance(),
  );
  const dispatcher = new Dispatcher(purse, async ({ request }: any) => {
    const prompt = request.messages[0].content;
    const fault = behave(prompt, world.flying);
    const index = world.calls.push({ prompt, at: Date.now(), fault });
    if (fault) return sleep(2).then(() => ({ fault: { message: "Scripted.", ...fault } }));
    world.peak = Math.max(world.peak, ++world.flying);
    await sleep(slow + 200 + ((index * 7919) % 600));
    world.flying--;
    return { answers: [], tally: { ...noTally(), calls: 1, cost: 0.01 }, milliseconds: 0 };
  });
  const endpoint: any = { name: "main", capabilities: ["text"], maxConcurrency, price: { input: 0, output: 1000 } };
  const charge = (tally) => void (world.spent += tally.cost);
  const keep = ({ tally }) => charge(tally);
  const run = (rows, account = "run", more = []) =>
    Promise.all(
      Array.from({ length: rows }, (_, row) => {
        const request: any = { max_tokens: 100, messages: [{ role: "user", content: `${account} ${row}` }, ...more] };
        const asker = { account, kind: "run", cache: "use", endpoint } as const;
        return dispatcher.dispatch({ asker, call: { request }, keep, charge }).catch((halt) => halt);
      }),
    );
  return Object.assign(world, { run, dispatcher });
}

test("R8: the limit falls by a quarter once for a burst of refusals", () => {
  const throttle = new Throttle();
  expect(throttle.limit).toBe(8);
  throttle.tell(64);
  const tickets = Array.from({ length: 64 }, () => throttle.start());
  for (const ticket of tickets.slice(0, 10)) throttle.end(ticket, "refused", 1000);
  expect(throttle).toMatchObject({ limit: 48, closedUntil: 0 });
  throttle.end(throttle.start(), "refused", 1000);
  expect(throttle).toMatchObject({ limit: 36, closedUntil: 0 });
  throttle.end(throttle.start(), "refused", 1000);
  expect(throttle.closedUntil).toBe(Date.now() + 1000);
});

test("R8: an untold limit is found, and a refused call waits out its Retry-After", async () => {
  const world = simulate((_prompt, flying) => flying >= 64 && { kind: "busy", retryAfter: 1000 });
  const started = Date.now();
  expect(new Set(await finished(world.run(1800)))).toEqual(new Set([undefined]));
  expect((1800 * 500) / 64 / (Date.now() - started)).toBeGreaterThan(0.8);
  const refused = world.calls.filter(({ fault }) => fault);
  expect(refused.length).toBeLessThan(40);
  for (const { prompt, at } of refused) {
    expect(world.calls.find((call) => call.prompt === prompt && call.at > at).at - at).toBeGreaterThanOrEqual(1000);
  }
});

test("R8: a told limit is kept, and a small run does not wait behind a large one", async () => {
  const world = simulate(undefined, { maxConcurrency: 10 });
  await finished(Promise.all([world.run(300, "large"), sleep(1000).then(() => world.run(20, "small"))]));
  expect(world.peak).toBe(10);
  expect(world.calls.findLastIndex(({ prompt }) => prompt.startsWith("small"))).toBeLessThan(80);
});

test("M7: a refused key halts the run after the calls that were already out", async () => {
  const world = simulate(() => ({ kind: "endpoint" }));
  for (const halt of await finished(world.run(100))) expect(halt).toMatchObject({ code: "endpoint" });
  expect(world.calls).toHaveLength(8);
});

test("M7: minutes of 429s halt the run, gently, and it can go on afterwards", async () => {
  let refusing = true;
  const world = simulate(() => refusing && { kind: "busy", retryAfter: 1000 });
  const started = Date.now();
  for (const halt of await finished(world.run(500))) expect(halt).toMatchObject({ code: "endpoint" });
  expect(Date.now() - started).toBeGreaterThan(60_000);
  expect(world.calls.length).toBeLessThan(150);
  refusing = false;
  expect(new Set(await finished(world.run(50)))).toEqual(new Set([undefined]));
});

test.each([1, 10, 500])("M6: of %i rows, those at the start that always get a 500 fail alone", async (rows) => {
  const bad = Math.ceil(rows * 0.04);
  const world = simulate((prompt) => Number(prompt.split(" ")[1]) < bad && { kind: "transient" });
  const results = await finished(world.run(rows));
  expect(results.map((fault) => fault?.kind)).toEqual(results.map((_, row) => (row < bad ? "transient" : undefined)));
});

test.each([
  [2500, undefined],
  [10_000, undefined],
  [25_000, undefined],
  [600_000, "endpoint"],
])("R3: an outage of %i ms fails no row", async (outage, code) => {
  const from = Date.now() + 1000;
  const world = simulate(() => Date.now() > from && Date.now() < from + outage && { kind: "transient" });
  const results = (await finished(world.run(200))).filter(Boolean);
  expect(new Set(results.map((result) => (result instanceof Halt ? result.code : result)))).toEqual(
    new Set(code && [code]),
  );
});

test("R9: worst cases are reserved, so a run stops short of its budget and goes on when it is raised", async () => {
  const world = simulate(undefined, { budget: 0.505, maxConcurrency: 64 });
  const halts = (await finished(world.run(100))).filter(Boolean);
  expect(world.peak).toBe(5);
  expect(world.spent).toBeCloseTo(0.41);
  expect(halts).toHaveLength(59);
  expect(halts[0]).toMatchObject({ code: "budget", message: expect.stringContaining("could cost up to $0.10") });
  world.budget = 5;
  expect((await finished(world.run(59))).filter(Boolean)).toEqual([]);
});

test("R9: calls that time out count at their worst case, so they cannot run past the budget", async () => {
  let count = 0;
  const world = simulate(() => ++count % 2 === 0 && { kind: "timeout" }, { budget: 1 });
  expect((await finished(world.run(100))).at(-1)).toMatchObject({ code: "budget" });
  const billed = world.calls.reduce((sum, { fault }) => sum + (fault ? 0.1 : 0.01), 0);
  expect(world.spent).toBeCloseTo(billed);
  expect(billed).toBeLessThanOrEqual(1);
});

test("R3: a refusal of unknown wording that every request gets halts the run, and fails no row", async () => {
  const world = simulate(() => ({ kind: "request", message: "No such deployment." }));
  for (const halt of await finished(world.run(100))) {
    expect(halt).toMatchObject({ code: "endpoint", message: expect.stringContaining("No such deployment.") });
  }
  expect(world.calls.length).toBeLessThan(20);
});

test("M5: rows that are each too long fail alone, for the price of one probe", async () => {
  const world = simulate(
    (prompt) => prompt.startsWith("run") && { kind: "request", message: `${prompt} is too long.` },
  );
  expect((await finished(world.run(100))).map(({ kind }) => kind)).toEqual(Array(100).fill("request"));
  expect(world.calls).toHaveLength(101);
});

test("stopping a run ends its waiting calls and keeps those under way", async () => {
  const world = simulate();
  setTimeout(() => world.dispatcher.halt("run", stopped()), 100);
  expect((await finished(world.run(100))).filter(Boolean)).toHaveLength(92);
  expect(world.spent).toBeCloseTo(0.08);
});

test.each([
  [1, 1, 20],
  [1, 3, 6],
  [8, 1, 2],
  [30, 1, 0],
])(
  "R10: rows of %i calls at once, %i times over, share a preview's 20 calls as %i whole rows",
  async (wide, deep, whole) => {
    let calls = 0;
    const models = new ModelClient(
      rationed(async () => (calls++, await sleep(100), [{ answer: { reply: { text: "" } } } as any])),
    );
    const rows = Array.from({ length: 50 }, async (_, id) => {
      const row = models.forRow("node", `row ${id}`);
      for (let round = 0; round < deep; round++) {
        await Promise.all(Array.from({ length: wide }, () => row.ask({ model: "main", messages: [] }, () => 0)));
      }
    });
    const results = await finished(Promise.allSettled(rows));
    expect(results.filter(({ status }) => status === "fulfilled")).toHaveLength(whole);
    expect(calls).toBe(whole * wide * deep);
  },
);

test("R8: refusals pause no run while the endpoint is still working on slow calls", async () => {
  const world = simulate((_prompt, flying) => flying >= 2 && { kind: "busy", retryAfter: 1000 }, { slow: 150_000 });
  expect(await finished(world.run(4))).toEqual(Array(4).fill(undefined));
});

test("R6: the images under way are bounded, whatever the limit on calls", async () => {
  const world = simulate(undefined, { maxConcurrency: 64 });
  await finished(world.run(20, "run", [{ role: "user", content: [{ $file: "", size: 4e6 }] }]));
  expect(world.peak).toBe(3);
});

test.for([
  [null, 256],
  [1000, 1000],
])("R8: with a `maxConcurrency` of %s, %i calls go at once", async ([maxConcurrency, most]) => {
  const world = simulate(undefined, { maxConcurrency });
  await finished(world.run(2000));
  expect(world.peak).toBe(most);
});

test("R8: a limit on calls a second is used nearly in full, with few refusals", async () => {
  let [tokens, at] = [50, Date.now()];
  const world = simulate(() => {
    [tokens, at] = [Math.min(50, tokens + (Date.now() - at) / 20), Date.now()];
    return tokens < 1 ? { kind: "busy", retryAfter: 1000 } : void tokens--;
  });
  const started = Date.now();
  expect(new Set(await finished(world.run(3000)))).toEqual(new Set([undefined]));
  expect((3000 * 20) / (Date.now() - started)).toBeGreaterThan(0.85);
  expect(world.calls.length).toBeLessThan(3300);
});

test.each(["busy", "transient"])("R8: with one call in ten %s, every row gets through", async (kind) => {
  let count = 0;
  const world = simulate(() => ++count % 10 === 0 && { kind }, { maxConcurrency: 64 });
  expect(new Set(await finished(world.run(300)))).toEqual(new Set([undefined]));
});
