import { equal } from "node:assert/strict";
import { openAsBlob, readFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { formats as declared } from "../../worker/formats/readers.ts";
import { jsonl, parseLines } from "../support/client.ts";
import { csvOf, docxOf, imported, parquetOf, pngOf, recordsOf, sendInParts, xlsxOf } from "../support/files.ts";
import { wordsOf, writeCorpus } from "./corpus.ts";
import { median, peakMemory, report, timed } from "./measure.ts";

const MIB = 2 ** 20;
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

async function measure(name, { repeats, inspectorPort }, work) {
  const seconds = [];
  for (let i = 0; i < repeats; i++) seconds.push((await timed(work))[1]);
  const [, peak] = await peakMemory(inspectorPort, work);
  report(name, `${(1000 * median(seconds)).toFixed(0)} ms, at most ${peak.toFixed(0)} MB`);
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
        if (extension === "xlsx" && shape === "long" && count > 10_000) continue;
        const file = Buffer.from(make(rows));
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
  const paragraphs = (bytes) => {
    const texts = [];
    for (let id = 0; bytes > 2000; id++)
      bytes -= Buffer.byteLength(texts[texts.push(`${wordsOf(seed, id).slice(0, 30).join(" ")} “”`) - 1]) + 40;
    return texts;
  };
  const files = {
    "a.txt": paragraphs(declared.txt.maxBytes)
      .map((text) => text.padEnd(text.length + 38))
      .join("\n"),
    "a.html": paragraphs(declared.html.maxBytes)
      .map((text) => `<div class="a"><p><b>b</b>${text}</p></div>`)
      .join("\n"),
    "a.docx": docxOf(paragraphs(4 * MIB)),
    "a.xlsx": xlsxOf({ Rows: [["id", "text", "n"], ...paragraphs(16 * MIB).map((text, id) => [id, text, id / 4])] }),
    "a.png": Buffer.concat([pngOf()], declared.image.maxBytes),
  };
  for (const [name, content] of Object.entries(files)) {
    await measure(`${name} at its limit`, bench, () => bench.owner.upload("file", content, name));
  }
}

/** A file in parts, by default of 5 GB, made of copies of the corpus. */
export async function largeImport({ owner, folder, inspectorPort, rows = 5_000_000 }) {
  const path = join(folder, "rows");
  await writeCorpus(path, newSeed(), 0, 50_000);
  const file = new Blob(Array(rows / 50_000).fill(await openAsBlob(path)));
  const [job, sending] = await timed(() => sendInParts(owner, "large", "large.jsonl", file));
  const [[ended, reading], peak] = await peakMemory(inspectorPort, () =>
    timed(() => imported(owner, job, { timeout: 3_600_000, every: 500 })),
  );
  equal(ended.rows, rows);
  report(
    `import of ${(file.size / 1e9).toFixed(1)} GB`,
    `sent in ${sending.toFixed(0)} s, read in ${reading.toFixed(0)} s, at most ${peak.toFixed(0)} MB`,
  );
}
