import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { cookiesFor, launch } from "../support/chromium.ts";
import { median, quantile, report } from "./measure.ts";

const NODES = 200;
const OPENINGS = 7;
const MOVES = 240;
const STEPS = [
  (i) => ["derive", { fields: { [`size_${i}`]: `text.length + ${i}` } }],
  (i) => ["filter", { where: `stars >= ${i % 3}` }],
  () => ["clean", { field: "text", steps: ["whitespace"] }],
  () => ["length_filter", { field: "text", min: 1 }],
];

/** Branches of ten nodes off one source, with no positions, so that opening includes the layout. */
function largePipeline() {
  const nodes = [{ id: "n0", op: "dataset", params: { dataset: "rows" } }];
  const edges = [];
  for (let i = 1; i < NODES; i++) {
    const [op, params] = i % 10 === 0 || i === NODES - 1 ? ["output", {}] : STEPS[i % STEPS.length](i);
    nodes.push({ id: `n${i}`, op, params });
    edges.push({ from: i % 10 === 1 ? "n0" : `n${i - 1}`, to: `n${i}` });
  }
  return { name: "Large", nodes, edges };
}

/** Runs in the page: notes when the first frame with nodes in it has been painted, and the scripts asked for by then. */
function watchOpening() {
  window.opened = new Promise((resolve) => {
    const check = () => {
      if (!document.querySelector(".svelte-flow__node")) return requestAnimationFrame(check);
      setTimeout(() => {
        const names = performance.getEntriesByType("resource").map(({ name }) => new URL(name).pathname);
        resolve({ milliseconds: performance.now(), scripts: names.filter((name) => name.endsWith(".js")) });
      });
    };
    check();
  });
}

/** Opens the editor with an empty cache. */
async function open(browser, account, id) {
  const context = await browser.newContext({ viewport: { width: 1440, height: 900 } });
  await context.addCookies(cookiesFor(account, account.url));
  await context.addInitScript(watchOpening);
  const page = await context.newPage();
  const session = await context.newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  /** The main thread's CPU time so far, which other work on the machine does not inflate. */
  const busyTime = async () =>
    (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value * 1000;
  await page.goto(`${account.url}/w/${account.workspace}/pipelines/${id}`, { waitUntil: "commit" });
  return { page, ...(await page.evaluate("window.opened")), busy: await busyTime(), busyTime };
}

/** The time between frames while the pointer, held down at a point, goes round in circles. */
async function framesOfDrag(page, { x, y }) {
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.evaluate(() => {
    const times = (window.times = []);
    const tick = (time) => times === window.times && times.push(time) && requestAnimationFrame(tick);
    requestAnimationFrame(tick);
  });
  for (let step = 0; step < MOVES; step++)
    await page.mouse.move(x + 90 * Math.sin(step / 12), y + 90 - 90 * Math.cos(step / 12));
  const times = await page.evaluate(() => [window.times, (window.times = undefined)][0]);
  await page.mouse.up();
  return times.slice(1).map((time, index) => time - times[index]);
}

async function centreOf(page, id) {
  await page.waitForTimeout(1500);
  const { x, y, width, height } = await page.locator(`.svelte-flow__node[data-id="${id}"]`).boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

async function measure(browser, account) {
  await account.upload("rows", [{ text: "A row", stars: 4 }]);
  const { id } = await account.call("POST W/pipelines", largePipeline());

  const openings = [];
  for (let round = 0; round < OPENINGS; round++) {
    await openings.at(-1)?.page.context().close();
    openings.push(await open(browser, account, id));
  }
  const { page, scripts, busyTime } = openings.at(-1);
  const times = openings.map(({ milliseconds }) => milliseconds);
  const gzipped = (path) => gzipSync(readFileSync(join(import.meta.dirname, "../../.build/web", path))).length;
  const size = scripts.reduce((sum, path) => sum + gzipped(path), 0) / 1000;
  report("script before it is usable", `${size.toFixed(0)} KB gzipped`, "350 KB", size <= 350);
  const busy = median(openings.map(({ busy }) => busy)).toFixed(0);
  const opening = `${median(times).toFixed(0)} ms, slowest ${quantile(times, 1).toFixed(0)}; main thread ${busy} ms`;
  report(`open ${NODES} nodes, cold cache`, opening, "1000 ms", median(times) <= 1000);

  const drag = async (name, point) => {
    const before = await busyTime();
    const frames = await framesOfDrag(page, point);
    const [p95, each] = [quantile(frames, 0.95), ((await busyTime()) - before) / MOVES];
    report(name, `p95 frame ${p95.toFixed(1)} ms; main thread ${each.toFixed(1)} ms a move`, "32 ms", p95 <= 32);
  };
  await drag("drag a node", await centreOf(page, "n0"));
  await page.keyboard.press("f");
  await drag("drag a node, all in view", await centreOf(page, "n15"));
  await drag("pan, all in view", { x: 100, y: 100 });
  await page.keyboard.press("ControlOrMeta+a");
  await drag(`drag all ${NODES} nodes`, await centreOf(page, "n25"));

  await page.keyboard.press("Escape");
  const [before, edits] = [await busyTime(), 10];
  for (let min = 2; min < edits + 2; min++) {
    await account.call(`POST W/pipelines/${id}/mutations`, {
      mutations: [{ type: "set_params", id: "n3", params: { min } }],
    });
    await page.waitForFunction(
      (text) => document.querySelector('[data-id="n3"]').textContent.includes(text),
      `min ${min}`,
    );
  }
  report("show another's edit, all in view", `main thread ${(((await busyTime()) - before) / edits).toFixed(0)} ms`);
}

/** How fast a large pipeline opens and drags in Chromium, and how much script loads first. */
export async function editor({ owner }) {
  const browser = await launch();
  await measure(browser, owner).finally(() => browser.close());
}
