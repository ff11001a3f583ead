import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { serve } from "../../cli/serve.ts";
import { until } from "../support/client.ts";
import { modelPipeline, numbered } from "../support/model-runs.ts";

/** Local workerd has no connection limit, so each call tells the stand-in how many await headers in its lane. */
const COUNTING = `
import { AsyncLocalStorage } from "node:async_hooks";
import { LaneObject as Lane } from "./index.js";
export * from "./index.js";
export { default } from "./index.js";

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
};`;

test("R4: 256 calls await headers at once, and at most five of them in any object", async () => {
  const data = mkdtempSync(join(tmpdir(), "sluice-"));
  const adjust = (worker) => ({
    ...worker,
    modules: [
      { type: "ESModule", path: join(worker.modulesRoot, "counting.js"), contents: COUNTING },
      ...worker.modules,
    ],
  });
  const { url, stop } = await serve({ port: 0, data, adjust });
  onTestFinished(() => stop().then(() => rmSync(data, { recursive: true })));
  const held = Promise.withResolvers<undefined>();
  const { run, standIn } = await modelPipeline({
    url,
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
