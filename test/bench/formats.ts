import { equal } from "node:assert/strict";
import { readFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { MAX_DOCX_TEXT_BYTES, MAX_TAGS, MAX_XLSX_STRINGS_BYTES } from "../../worker/formats/limits.ts";
import { formats as declared } from "../../worker/formats/readers.ts";
import { jsonl, parseLines } from "../support/client.ts";
import { csvOf, docxOf, imported, parquetOf, pngOf, recordsOf, sendInParts, xlsxOf } from "../support/files.ts";
import { wordsOf, writeCorpus } from "./corpus.ts";
import { cpuSeconds, median, peakMemory, report, timed } from "./measure.ts";

const newSeed = () => Math.floor(Math.random() * 1e9);

const MAKERS = {
  jsonl,
  "jsonl.gz": (rows) => gzipSync(jsonl(rows), { level: 1 }),
  json: (rows) => JSON.stringify(rows),
  csv: (rows) => csvOf(recordsOf(rows)),
  tsv: (rows) => csvOf(recordsOf(rows), "\t"),
  parquet: (rows) => parquetOf(rows, { rowGroupSize: rows.length }),
  xlsx: (rows) => xlsxOf({ Rows: recordsOf(rows) }),
};

async function corpus(folder, count) {
  await writeCorpus(join(folder, "rows"), newSeed(), 0, count);
  return parseLines(readFileSync(join(folder, "rows"), "utf8")).map(({ meta, ...row }) => ({ ...row, ...meta }));
}

/** Counts a download's bytes without keeping them. */
const download = ({ url, workspace, headers }, format) =>
  new Promise((resolve, reject) =>
    get(`${url}/api/workspaces/${workspace}/datasets/rows/download?format=${format}`, { headers }, (reply) => {
      equal(reply.statusCode, 200);
      reply.resume().on("end", resolve).on("error", reject);
    }),
  );

async function measure(name, { repeats, inspectorPort, pid }, work) {
  const tries = [];
  for (let i = 0; i < repeats; i++) {
    const before = cpuSeconds(pid);
    const [[, seconds], peak] = await peakMemory(inspectorPort, () => timed(work));
    tries.push([seconds, cpuSeconds(pid) - before, peak]);
  }
  const [seconds, cpu, peak] = [0, 1, 2].map((at) => median(tries.map((figures) => figures[at])));
  report(name, `${seconds.toFixed(2)} s, ${cpu.toFixed(2)} s of CPU, at most ${peak.toFixed(0)} MB`);
}

/** Every table format in and out, on rows of about 1 KB and of about 70 bytes. */
export async function formats(bench) {
  const { owner, folder } = bench;
  for (const count of bench.rows ? [bench.rows] : [1000, 100_000]) {
    const long = await corpus(folder, count);
    const short = long.map(({ id, text, stars }) => ({ id, text: text.slice(0, 20), score: id / 8, good: stars > 2 }));
    for (const [shape, rows] of Object.entries({
      long: long.map((row) => ({ ...row, text: row.text.slice(0, 1000) })),
      short,
    })) {
      const label = `${count.toLocaleString("en")} ${shape}`;
      for (const [extension, make] of Object.entries(MAKERS)) {
        const file = Buffer.from(make(rows));
        // Making it can outlast an idle connection, whose end must be seen before it is used again.
        await sleep(100);
        await measure(`${label}: ${extension} in`, bench, async () =>
          equal((await owner.upload("rows", file, `a.${extension}`)).rows, count),
        );
      }
      for (const format of ["jsonl", "csv", "parquet", "zip"])
        await measure(`${label}: ${format} out`, bench, () => download(owner, format));
    }
  }
}

/** Each format that is held whole, at its limit. */
export async function fileLimits(bench) {
  const seed = newSeed();
  const paragraphs = (count, bytes) =>
    Array.from(
      { length: count },
      (_, id) =>
        `“${wordsOf(seed, id)
          .join(" ")
          .replaceAll("é", "e")
          .padEnd(bytes / count)
          .slice(0, bytes / count - 6)}”`,
    );
  const strings = paragraphs(300_000, MAX_XLSX_STRINGS_BYTES - 300_000 * 17);
  const files = {
    "a.txt": paragraphs(10_000, declared.txt.maxBytes - 10_000).join("\n"),
    "a.html": paragraphs(MAX_TAGS / 4, declared.html.maxBytes - 4 * MAX_TAGS)
      .map((text) => `<p><b>${text}</b></p>`)
      .join(""),
    "a.docx": docxOf(paragraphs(Math.floor(MAX_TAGS / 6) - 10, MAX_DOCX_TEXT_BYTES - 7 * MAX_TAGS)),
    "a.xlsx": xlsxOf(
      {
        Rows: [
          ["id", "text"],
          ...Array.from(
            { length: 1_000_000 },
            (_, id) => `<c><v>${id}</v></c><c t="s"><v>${id % strings.length}</v></c>`,
          ),
        ],
      },
      { "xl/sharedStrings.xml": `<sst>${strings.map((text) => `<si><t>${text}</t></si>`).join("")}</sst>` },
    ),
    "a.png": Buffer.concat([pngOf()], declared.image.maxBytes),
  };
  for (const [name, content] of Object.entries(files)) {
    await measure(`${name} at its limit`, bench, () => bench.owner.upload("file", content, name));
  }
}

/** A file in parts, by default of over 5 GiB, made of copies of the corpus. */
export async function largeImport(bench) {
  const { owner, folder, rows = 5_500_000 } = bench;
  const path = join(folder, "rows");
  await writeCorpus(path, newSeed(), 0, 50_000);
  // A Blob in Node cannot be sliced past 4 GiB, and a part is shorter than one copy.
  const copy = readFileSync(path);
  const twice = Buffer.concat([copy, copy]);
  const size = (copy.length * rows) / 50_000;
  const file = {
    size,
    slice: (start, end) => twice.subarray(start % copy.length).subarray(0, Math.min(end, size) - start),
  };
  const [name, once] = [`import of ${(file.size / 1e9).toFixed(1)} GB`, { ...bench, repeats: 1 }];
  let job;
  await measure(`${name}: sending`, once, async () => (job = await sendInParts(owner, "large", "large.jsonl", file)));
  await measure(`${name}: reading`, once, async () =>
    equal((await imported(owner, job, { timeout: 3_600_000, every: 500 })).rows, rows),
  );
}
