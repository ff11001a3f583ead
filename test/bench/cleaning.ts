import { equal, ok } from "node:assert/strict";
import { execSync } from "node:child_process";
import { createReadStream, createWriteStream } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pipeline } from "node:stream/promises";
import { chain } from "../support/client.ts";
import { openSocket } from "../support/socket.ts";
import { kindOf, wordsOf, writeCorpus } from "./corpus.ts";
import { median, peakMemory, report, timed } from "./measure.ts";

type Workload = "clean" | "near";

const FILE_ROWS = 100_000;

export const cleaningPipeline = (workload: Workload) =>
  chain(
    ["corpus", "dataset", { dataset: "corpus" }],
    ["tidy", "clean", { field: "text", steps: ["html", "urls", "whitespace"] }],
    ["long", "length_filter", { field: "text", unit: "words", min: 20 }],
    workload === "clean"
      ? ["once", "dedup_exact", { fields: ["text"] }]
      : ["once", "dedup_near", { field: "text", threshold: 0.7 }],
    ["out", "output"],
  );

/** Uploads a fresh corpus, a file for each 100,000 rows. `seconds` is the time of the uploads alone. */
export async function uploadCorpus(owner, folder: string, rows: number) {
  const seed = Math.floor(Math.random() * 2 ** 30);
  const file = join(folder, "corpus.jsonl");
  let seconds = 0;
  for (let from = 0; from < rows; from += FILE_ROWS) {
    await writeCorpus(file, seed, from, Math.min(rows, from + FILE_ROWS));
    const route = `${from === 0 ? "PUT W/datasets/corpus" : "POST W/datasets/corpus/files"}?filename=${from}.jsonl`;
    seconds += (await timed(async () => owner.call(route, await readFile(file))))[1];
  }
  return { seed, rows, file, seconds };
}

async function run(owner, workload: Workload, limit?: number) {
  const { id } = await owner.call("POST W/pipelines", cleaningPipeline(workload));
  const { socket, messages, close } = await openSocket(owner, id);
  const stopped = new Promise<any>((resolve, reject) => {
    socket.onclose = () => reject(new Error("The server has gone."));
    socket.onmessage = () =>
      messages.at(-1).data?.status &&
      !["queued", "running"].includes(messages.at(-1).data.status) &&
      resolve(messages.at(-1).data);
  });
  const [ended, seconds] = await timed(() => owner.call(`POST W/pipelines/${id}/runs`, { limit }).then(() => stopped));
  close();
  equal(ended.status, "succeeded", JSON.stringify(ended.reason));
  return { id: ended.id, seconds };
}

/** Downloads the output and checks each row of it against the corpus's ground truth. */
async function collect(owner, folder: string, id: string, workload: Workload, { seed, rows }) {
  const file = join(folder, "output.jsonl");
  const [, seconds] = await timed(async () =>
    pipeline(
      (await owner.send(`GET W/runs/${id}/nodes/out/download`)).body,
      createWriteStream(file, { highWaterMark: 2 ** 23 }),
    ),
  );
  const lost = { original: 0, short: 0, exact: 0, near: 0 };
  for (let row = 0; row < rows; row++) lost[kindOf(seed, row)]++;
  const all = { ...lost };
  let last = -1;
  for await (const line of createInterface(createReadStream(file))) {
    const row = JSON.parse(line);
    ok(row.id > last, "The rows are out of order.");
    equal(row.text, wordsOf(seed, (last = row.id)).join(" "));
    lost[row.kind]--;
  }
  const found = (lost.exact + lost.near) / (all.exact + all.near);
  equal(lost.short, all.short);
  if (workload === "clean")
    ok(lost.exact === all.exact && lost.near === 0 && lost.original === 0, JSON.stringify(lost));
  else ok(found >= 0.99 && lost.original <= all.original / 10_000, JSON.stringify(lost));
  await owner.call(`DELETE W/runs/${id}`);
  return { seconds, found, originalsLost: lost.original };
}

function peerSeconds(baseline: string, peer: string, file: string): number {
  return Number.parseFloat(execSync(`${baseline} ${peer} "${file}" "${file}.out"`, { encoding: "utf8" }));
}

export async function cleaning(workload: Workload, { owner, folder, repeats, baseline, rows = FILE_ROWS }) {
  const [peer, target] = workload === "clean" ? ["pandas", 0.5] : ["datasketch", 0.25];
  const tries = [];
  for (let attempt = 0; attempt < repeats; attempt++) {
    const corpus = await uploadCorpus(owner, folder, rows);
    const { id, seconds: alone } = await run(owner, workload);
    const { seconds, ...quality } = await collect(owner, folder, id, workload, corpus);
    const theirs = baseline && rows <= FILE_ROWS ? peerSeconds(baseline, peer, corpus.file) : Number.NaN;
    tries.push({
      alone,
      upload: corpus.seconds,
      download: seconds,
      whole: corpus.seconds + alone + seconds,
      theirs,
      ...quality,
    });
  }
  const of = (name: string) => median(tries.map((each) => each[name]));
  const line = (name: string, measure: string, most: number) => {
    const ratio = median(tries.map((each) => each[measure] / each.theirs));
    const against = ratio ? `, ${ratio.toFixed(2)} of ${peer} (${of("theirs").toFixed(2)} s)` : "";
    report(name, `${of(measure).toFixed(2)} s${against}`, `${most} of ${peer}`, ratio ? ratio <= most : undefined);
  };
  line(`${workload}, the run alone`, "alone", target);
  if (workload === "near") {
    return report(
      "near, what it found",
      `${(100 * of("found")).toFixed(2)}% of copies, ${of("originalsLost")} originals lost`,
      "99%, 0.01%",
      true,
    );
  }
  line("clean, with upload and download", "whole", 1);
  report("", `upload ${of("upload").toFixed(2)} s, download ${of("download").toFixed(2)} s`);
}

/** On a server whose old space is capped. The first tenth of the rows is the run that it is compared with. */
export async function million({ owner, folder, inspectorPort, rows = 10 * FILE_ROWS }) {
  const corpus = await uploadCorpus(owner, folder, rows);
  for (const workload of ["clean", "near"] as const) {
    const tenths = [];
    for (let attempt = 0; attempt < 3; attempt++)
      tenths.push((await peakMemory(inspectorPort, () => run(owner, workload, rows / 10)))[0].seconds);
    const [{ id, seconds }, peak] = await peakMemory(inspectorPort, () => run(owner, workload));
    const [page, paging] = await timed(() => owner.call(`GET W/runs/${id}/nodes/out/rows?offset=${rows * 0.7}`));
    equal(page.items.length, 50);
    await collect(owner, folder, id, workload, corpus);
    const [name, times] = [`${workload}, ${rows.toLocaleString("en")} rows`, seconds / median(tenths)];
    report(name, `${seconds.toFixed(1)} s, ${times.toFixed(1)} times a tenth of them`, "12 times", times <= 12);
    report("", `heap and buffers at most ${peak.toFixed(0)} MB`, "110 MB", peak < 110);
    report("", `a page far into the output ${(1000 * paging).toFixed(0)} ms`);
  }
}
