import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { signUp, until } from "../support/client.ts";
import { startServer } from "../support/server.ts";
import { startStandIn } from "../support/stand-in.ts";

const SEED = Number(process.env.SEED ?? 1);
const KILLS = Number(process.env.KILLS ?? 3);
const ROWS = 300;
const AT_ONCE = 12;

const node = (id, op, params = {}) => ({ id, op, params });

const DOCUMENT = {
  name: "Crashes",
  nodes: [
    node("rows", "dataset", { dataset: "rows" }),
    node("groups", "dataset", { dataset: "groups" }),
    node("first", "generate", { model: "main", prompt: "first {{ n }}", as: "topic" }),
    node("unique", "dedup_exact", { fields: ["topic"] }),
    node("joined", "join", { on: ["group"] }),
    node("second", "generate", { model: "main", prompt: "second {{ n }} {{ topic }} {{ label }}", as: "answer" }),
    node("out", "output"),
  ],
  edges: "rows>first first>unique unique>joined groups>joined.right joined>second second>out"
    .split(" ")
    .map((edge) => ({ from: edge.split(">")[0], to: edge.split(">")[1] })),
};

function script({ prompt }) {
  const n = Number(prompt.split(" ")[1]);
  if (n % 97 === 5) return { stop: "length" as const };
  return { text: prompt.startsWith("first") ? `topic ${n % 240}` : `about ${prompt}`, delay: 5 + (n % 7) * 5 };
}

test(`R4, M12: a run whose server is killed at random ends by itself as an undisturbed one does (seed ${SEED})`, async () => {
  const first = await startServer();
  let server = first;
  const standIn = await startStandIn(script);
  onTestFinished(async () => void (await Promise.all([server.kill().then(first.stop), standIn.stop()])));

  const owner = await signUp({ url: server.url });
  await owner.upload(
    "rows",
    Array.from({ length: ROWS }, (_, n) => ({ n, group: n % 11 })),
  );
  await owner.upload(
    "groups",
    Array.from({ length: 12 }, (_, n) => ({ group: n % 10, label: `label ${n}` })),
  );
  await owner.call("PUT W/models/main", standIn.endpoint({ maxConcurrency: AT_ONCE, price: { input: 1, output: 1 } }));
  const pipeline = (await owner.call("POST W/pipelines", DOCUMENT)).id;
  const resultOf = async ({ id, status, nodes, usage }) => ({
    status,
    counts: Object.values<any>(nodes).map((each) => [each.in, each.out, each.dropped, each.failed]),
    usage: [usage.calls, usage.inputTokens, usage.outputTokens],
    output: await owner.rows(id, "out"),
    dropped: await owner.rows(id, "unique", "rows=dropped"),
    failed: await owner.rows(id, "first", "rows=failed"),
  });
  const undisturbed = await resultOf(await owner.run(pipeline));
  const needed = standIn.calls.splice(0).length;
  expect(undisturbed.output.length).toBeGreaterThan(200);

  // Some moments fall between the stages, where the dedupe and the join are at work.
  const moment = fc.tuple(
    fc.oneof(fc.integer({ min: 1, max: needed }), fc.constant(ROWS)),
    fc.integer({ min: 0, max: 200 }),
  );
  const moments = fc.sample(fc.noBias(moment), { seed: SEED, numRuns: KILLS }).toSorted(([a], [b]) => a - b);
  const distinct = () => new Set(standIn.calls.map(({ prompt }) => prompt)).size;
  const { id } = await owner.call(`POST W/pipelines/${pipeline}/runs`, { bypassCache: true });
  for (const [calls, wait] of moments) {
    await until(() => distinct() >= calls, { every: 2 });
    await sleep(wait);
    await server.kill();
    server = await startServer({ port: first.port, data: first.data });
  }
  // Nothing asks after the run until it has made its last call.
  await until(() => distinct() === needed);
  expect(await resultOf(await owner.wait(id))).toEqual(undisturbed);
  expect(standIn.calls.length - needed).toBeLessThanOrEqual(KILLS * AT_ONCE);
  expect((await owner.call("GET W/usage")).total.calls).toBe(2 * needed);
}, 600_000);
