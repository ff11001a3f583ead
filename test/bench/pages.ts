// How fast the pages around the editor open and scroll in Chromium: `node test/bench/pages.ts`.
import { cookiesFor, launch } from "../support/chromium.ts";
import { chain, jsonl, signUp } from "../support/client.ts";
import { startServer } from "../support/server.ts";
import { median, quantile, report, timed } from "./measure.ts";

const OPENINGS = 5;

const rowsFrom = (first, count) =>
  jsonl(
    Array.from({ length: count }, (_, i) => ({
      n: first + i,
      text: `Row ${first + i} ${"says a little more ".repeat(i % 9)}`,
      meta: { stars: i % 5 },
    })),
  );

const server = await startServer();
const browser = await launch();
try {
  const owner = await signUp(server);
  for (let part = 0; part < 4; part++) {
    await owner.call(`POST W/datasets/million/files?filename=${part}.jsonl`, rowsFrom(part * 250_000, 250_000));
  }
  const document = chain(
    ["rows", "dataset", { dataset: "million" }],
    ["good", "filter", { where: "meta.stars > 0" }],
    ["out", "output"],
  );
  const pipelines = await Promise.all(Array.from({ length: 200 }, () => owner.call("POST W/pipelines", document)));
  const run = await owner.wait((await owner.call(`POST W/pipelines/${pipelines[0].id}/runs`, {})).id, {
    timeout: 300_000,
  });

  /** Opens a page with an empty cache, and gives the time at which `selector` is first in it. */
  async function open(path, selector) {
    const context = await browser.newContext({ viewport: { width: 1440, height: 900 } });
    await context.addCookies(cookiesFor(owner, server.url));
    const page = await context.newPage();
    const devtools = await context.newCDPSession(page);
    await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
    const cpu = async () =>
      (await devtools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value * 1000;
    await page.goto(`${server.url}/w/${owner.workspace}/${path}`, { waitUntil: "commit" });
    const shown = await page.waitForFunction((it) => window.document.querySelector(it) && performance.now(), selector);
    return { page, cpu, milliseconds: await shown.jsonValue() };
  }

  const CELL = "[role=gridcell] .text";
  for (const [name, path, selector] of [
    ["list of 200 pipelines", "pipelines", "tbody tr"],
    ["dataset of 1M rows", "datasets/million", CELL],
    ["run of 1M rows", `runs/${run.id}`, CELL],
  ]) {
    const [times, work] = [[], []];
    for (let i = 0; i < OPENINGS; i++) {
      const { page, cpu, milliseconds } = await open(path, selector);
      times.push(milliseconds);
      work.push(await cpu());
      await page.context().close();
    }
    report(`open the ${name}`, `${median(times).toFixed(0)} ms, ${median(work).toFixed(0)} ms of main-thread CPU`);
  }

  const { page, cpu } = await open("datasets/million", CELL);
  const jumps = [];
  for (let i = 0; i < 20; i++) {
    const row = Math.floor(Math.random() * 1e6);
    await page.getByLabel("Go to row").fill(String(row + 1));
    const [, seconds] = await timed(async () => {
      await page.keyboard.press("Enter");
      await page.waitForFunction(
        (text) => window.document.querySelector("[role=grid]").textContent.includes(text),
        `Row ${row} `,
      );
    });
    jumps.push(seconds * 1000);
  }
  report("jump to any row", `${median(jumps).toFixed(0)} ms`);

  const before = await cpu();
  const frames = await page.getByRole("grid").evaluate(async (grid) => {
    const times = [];
    for (let i = 0; i < 300; i++) {
      grid.scrollTop += 60;
      times.push(await new Promise(requestAnimationFrame));
    }
    return times.slice(1).map((time, i) => time - times[i]);
  });
  const each = ((await cpu()) - before) / frames.length;
  report(
    "a frame of scrolling",
    `p95 ${quantile(frames, 0.95).toFixed(1)} ms, ${each.toFixed(1)} ms of main-thread CPU`,
  );
} finally {
  await browser.close();
  await server.stop();
}
