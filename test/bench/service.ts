import { equal } from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { signUp } from "../support/client.ts";
import { goodReviews, post } from "../support/webhooks.ts";
import { cleaningPipeline, uploadCorpus } from "./cleaning.ts";
import { writeCorpus } from "./corpus.ts";
import { cpuSeconds, median, report, timed } from "./measure.ts";

/** Times tries one after another. `cpu` gives the seconds used so far by whatever does the work. */
const timer = (cpu: () => number) => async (name: string, tries: number, work: () => Promise<unknown>) => {
  const [seconds, before] = [[], cpu()];
  while (seconds.length < tries) seconds.push((await timed(work))[1]);
  const [middle, used] = [median(seconds), (cpu() - before) / tries].map((each) => (1000 * each).toFixed(1));
  report(name, `median ${middle} ms, ${used} ms of CPU, of ${tries}`);
};

/** What this process's children that have ended used, with theirs. */
function childrenCpu(): number {
  if (process.platform !== "linux") return NaN;
  const [user, system] = readFileSync("/proc/self/stat", "utf8").split(" ").slice(15, 17);
  return (Number(user) + Number(system)) / 100;
}

const reviews = (count: number, chars = 80) =>
  JSON.stringify({
    rows: Array.from({ length: count }, (_, id) => ({
      id,
      text: crypto.randomUUID().padEnd(chars, " x"),
      meta: { stars: 5 },
    })),
  });

export async function service({ url, pid, owner, folder, repeats, rows = 100_000 }) {
  const latency = timer(() => cpuSeconds(pid));
  const key = await owner.withKey();
  await latency("a request with no credentials", 200, () => owner.text("GET /api/sign-in-options"));
  await latency("a request with a key", 200, () => key.text("GET W/models"));
  await latency("sign-up", 10, () => signUp({ url }));

  const webhook = await owner.call(`POST ${await goodReviews(owner)}/webhooks`, {
    dataset: "reviews",
    perMinute: 6000,
  });
  const through = async (body: string, count: number) =>
    equal((await (await post(webhook, body, { wait: 120 })).json()).rows.out, count);
  await latency("webhook, 1 row in and out", 40, () => through(reviews(1), 1));
  const [many, large] = [reviews(10_000), reviews(10_000, 980)];
  await latency("webhook, 10,000 rows in and out", repeats, () => through(many, 10_000));
  await latency("webhook, 10 MB in", repeats, () => through(large, 10_000));
  await latency("webhook, 100 at once", 1, () =>
    Promise.all(Array.from({ length: 100 }, () => through(reviews(1), 1))),
  );

  const other = await signUp({ url });
  await uploadCorpus(other, folder, rows);
  await latency(`export, ${rows.toLocaleString("en")} rows`, repeats, async () =>
    (await other.send("GET W/export")).body.pipeTo(new WritableStream()),
  );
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
    await timer(childrenCpu)(`sluice run, ${count.toLocaleString("en")} rows`, repeats, () =>
      promisify(execFile)(process.execPath, args, { cwd: folder }),
    );
  }
}
