import { equal } from "node:assert/strict";
import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { signUp } from "../support/client.ts";
import { goodReviews, post } from "../support/webhooks.ts";
import { cleaningPipeline, uploadCorpus } from "./cleaning.ts";
import { writeCorpus } from "./corpus.ts";
import { median, quantile, report, timed } from "./measure.ts";

async function latency(name: string, tries: number, work: () => Promise<unknown>) {
  const seconds = [];
  while (seconds.length < tries) seconds.push((await timed(work))[1]);
  report(
    name,
    `median ${(1000 * median(seconds)).toFixed(1)} ms, p95 ${(1000 * quantile(seconds, 0.95)).toFixed(1)} ms, of ${tries}`,
  );
}

const reviews = (count: number, chars = 80) =>
  JSON.stringify({
    rows: Array.from({ length: count }, (_, id) => ({
      id,
      text: crypto.randomUUID().padEnd(chars, " x"),
      meta: { stars: 5 },
    })),
  });

export async function service({ url, owner, folder, repeats, rows = 100_000 }) {
  const key = await owner.withKey();
  await latency("a request with no credentials", 200, () => owner.text("GET /api/sign-in-options"));
  await latency("a request with a key", 200, () => key.text("GET W/models"));
  await latency("sign-up", 20, () => signUp({ url }));

  const webhook = await owner.call(`POST ${await goodReviews(owner)}/webhooks`, {
    dataset: "reviews",
    perMinute: 6000,
  });
  const through = async (body: string, count: number) =>
    equal((await (await post(webhook, body, { wait: 120 })).json()).rows.out, count);
  await latency("webhook, 1 row in and out", 100, () => through(reviews(1), 1));
  const [many, large] = [reviews(10_000), reviews(10_000, 980)];
  await latency("webhook, 10,000 rows in and out", repeats, () => through(many, 10_000));
  await latency("webhook, 10 MB in", repeats, () => through(large, 10_000));
  const [, burst] = await timed(() => Promise.all(Array.from({ length: 200 }, () => through(reviews(1), 1))));
  report("webhook, 200 at once", `${burst.toFixed(1)} s`);

  await uploadCorpus(owner, folder, rows);
  const [{ size }, seconds] = await timed(async () => (await owner.send("GET W/export")).blob());
  report("export", `${(size / 1e6).toFixed(0)} MB in ${seconds.toFixed(1)} s`);
}

/** The whole of `sluice run`, with a server of its own. */
export async function command({ folder, repeats, rows = 100_000 }) {
  writeFileSync(join(folder, "clean.json"), JSON.stringify(cleaningPipeline("clean")));
  const args = [
    join(import.meta.dirname, "../../cli/main.ts"),
    ..."run clean.json --input corpus=corpus.jsonl --out out".split(" "),
  ];
  for (const count of [100, rows]) {
    await writeCorpus(join(folder, "corpus.jsonl"), Math.floor(Math.random() * 2 ** 30), 0, count);
    await latency(`sluice run, ${count.toLocaleString("en")} rows`, repeats, () =>
      promisify(execFile)(process.execPath, args, { cwd: folder }),
    );
  }
}
