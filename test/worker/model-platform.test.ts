import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { serve } from "../../cli/serve.ts";
import { until } from "../support/client.ts";
import { modelPipeline, numbered } from "../support/model-runs.ts";

/**
 * The built Worker with what local workerd lacks: each model call tells the stand-in how many await headers in its
 * lane, and `/api/later` moves the clock on by some days and sweeps the gates.
 */
const WRAPPER = `
import { AsyncLocalStorage } from "node:async_hooks";
import worker, { GateObject as Gate, LaneObject as Lane } from "./index.js";
export * from "./index.js";

const current = new AsyncLocalStorage();
export class LaneObject extends Lane {
  awaiting = 0;
  fetch(request) {
    return current.run(this, () => super.fetch(request));
  }
}

const plain = globalThis.fetch;
globalThis.fetch = (url, init) => {
  const lane = current.getStore();
  const headers = new Headers(init.headers);
  headers.set("x-awaiting", ++lane.awaiting);
  return plain(url, { ...init, headers }).finally(() => lane.awaiting--);
};

const gates = new Set();
export class GateObject extends Gate {
  fetch(request) {
    gates.add(this.ctx.id.name);
    return super.fetch(request);
  }
  count() {
    return this.ctx.storage.sql.exec("SELECT count(*) AS rows FROM replies").one().rows;
  }
}

export default {
  ...worker,
  async fetch(request, env, context) {
    const { pathname, searchParams } = new URL(request.url);
    if (pathname !== "/api/later") return worker.fetch(request, env, context);
    const now = Date.now;
    Date.now = () => now() + searchParams.get("days") * 86_400_000;
    const gate = env.GATE.getByName([...gates].findLast((name) => name.startsWith(searchParams.get("workspace"))));
    await gate.call("replies", "onTimer", '{"length":0}');
    return Response.json({ stored: await gate.count() });
  },
};`;

const data = mkdtempSync(join(tmpdir(), "sluice-"));
let server;

beforeAll(async () => {
  const adjust = (worker) => ({
    ...worker,
    modules: [{ type: "ESModule", path: join(worker.modulesRoot, "wrapper.js"), contents: WRAPPER }, ...worker.modules],
  });
  server = await serve({ port: 0, data, adjust });
});
afterAll(() => server.stop().then(() => rmSync(data, { recursive: true })));

const storedAfter = async (client, days) =>
  (await client.call(`GET /api/later?days=${days}&workspace=${client.workspace}`)).stored;

test("R4: 256 calls await headers at once, and at most five of them in any object", async () => {
  const held = Promise.withResolvers<undefined>();
  const { run, standIn } = await modelPipeline({
    url: server.url,
    rows: numbered(300),
    script: () => held.promise,
    endpoint: { maxConcurrency: 256 },
  });
  const running = run();
  await until(() => standIn.peak === 256);
  held.resolve(undefined);
  const { status, calls } = await running;
  expect([status, calls.length, standIn.peak]).toEqual(["succeeded", 300, 256]);
  expect(Math.max(...calls.map(({ headers }) => Number(headers["x-awaiting"])))).toBe(5);
});

test("a deleted workspace leaves no reply behind, not even one that was under way", async () => {
  const held = Promise.withResolvers<undefined>();
  const script = ({ index }) => (index < 4 ? undefined : held.promise);
  const { owner, standIn, start } = await modelPipeline({ url: server.url, script, endpoint: { maxConcurrency: 2 } });
  await start();
  await until(() => standIn.calls.length === 6);
  expect(await storedAfter(owner, 0)).toBe(4);
  const [{ name }] = (await owner.call("GET /api/workspaces")).items;
  await owner.call(`DELETE W?confirm=${encodeURIComponent(name)}`);
  held.resolve(undefined);
  await until(() => standIn.calls.every(({ answeredAt }) => answeredAt));
  await until(async () => (await storedAfter(owner, 0)) === 0);
  expect(standIn.calls).toHaveLength(6);
});

// Last, since alarms do not follow the moved clock.
test("R7, R9: replies expire after 30 days, and the next month has its whole cap", async () => {
  const { owner, P } = await modelPipeline({ url: server.url, rows: numbered(3) });
  const key = await owner.withKey();
  const paid = async () => (await key.call(`POST ${P}/preview`)).usage.calls;
  expect(await paid()).toBe(3);
  expect([await storedAfter(key, 29), await paid()]).toEqual([3, 0]);
  expect(await storedAfter(key, 3)).toBe(0);
  expect(await key.call("GET W/usage")).toMatchObject({ used: 0 });
  expect(await paid()).toBe(3);
});
