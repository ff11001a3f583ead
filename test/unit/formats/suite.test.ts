import { gzipSync, zstdCompressSync } from "node:zlib";
import fc from "fast-check";
import { unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { parseJson } from "../../../worker/fields/values.ts";
import { Refusal } from "../../../worker/pipeline/refusal.ts";
import { jsonl, parseLines } from "../../support/client.ts";
import { csvOf, parquetOf, recordsOf, xlsxOf } from "../../support/files.ts";
import { bytesOf, memoryFiles, read, rowsIn, write } from "./harness.ts";

const compressed = (codec, compress) => (rows) =>
  parquetOf(rows, { codec, compressors: { [codec]: compress }, pageSize: 4000 });

/** Every way in for rows: the file's name, and how to make it. */
const TABLES = {
  "a.jsonl": jsonl,
  "a.json": (rows) => JSON.stringify(rows, null, 2),
  "a.csv": (rows) => csvOf(recordsOf(rows)),
  "a.tsv": (rows) => csvOf(recordsOf(rows), "\t"),
  "a.xlsx": (rows) => xlsxOf({ Rows: recordsOf(rows) }),
  "snappy.parquet": parquetOf,
  "gzip.parquet": compressed("GZIP", gzipSync),
  "zstd.parquet": compressed("ZSTD", zstdCompressSync),
};
const TEXT = ["a.jsonl", "a.json", "a.csv", "a.tsv"];

const sample = (count) =>
  Array.from({ length: count }, (_, i) => ({
    id: i,
    text: `Café ${i}, "quoted" \\ and\nsplit; 问题 😀 ${"x".repeat(i % 200)}`,
    zip: "00420",
    score: i % 3 === 1 ? null : i / 4 - 0.25,
    done: i % 2 === 0,
  }));

describe.each(Object.entries(TABLES))("%s", (name, make) => {
  test("gives the rows and their types, across many chunks", async () => {
    const rows = sample(4000);
    expect(await read(name, make(rows))).toMatchObject({
      rows,
      notes: "",
      fields: "id: number, text: text, zip: text, score: number?, done: boolean",
    });
  });

  test("F2: line separators of Unicode stay within their row", async () => {
    const rows = [{ id: 1, text: "a\u0085b\u2028c\u2029d" }];
    expect(await rowsIn(name, make(rows))).toEqual(rows);
  });

  test("F8: any name is a field", async () => {
    const rows = parseJson('[{"First name":"Ada","a.b":1,"问题":"x","__proto__":"p","constructor":"c"}]');
    expect(JSON.stringify(await rowsIn(name, make(rows)))).toBe(JSON.stringify(rows));
  });

  test("a damaged file is read or refused, and nothing else", async () => {
    const bytes = bytesOf(make(sample(20)));
    const place = fc.nat(bytes.length - 1);
    await fc.assert(
      fc.asyncProperty(place, fc.nat(255), fc.boolean(), async (at, byte, cut) => {
        const outcome = await rowsIn(name, cut ? bytes.slice(0, at) : bytes.with(at, byte)).catch((error) => error);
        expect(Array.isArray(outcome) || outcome instanceof Refusal).toBe(true);
      }),
      { seed: 5, numRuns: 60 },
    );
  });
});

describe.each(TEXT)("%s as people save it", (name) => {
  const rows = sample(3).map((row) => ({ ...row, text: `Größe ${row.id} — “déjà vu” für 5 €` }));
  const clean = TABLES[name](rows);
  const utf16 = Buffer.from(`\ufeff${clean}`, "utf16le");
  const WINDOWS = { "—": "\x97", "“": "\x93", "”": "\x94", "€": "\x80" };

  test.each(
    Object.entries({
      "F3: a byte-order mark": `\ufeff${clean}`,
      "F3: CRLF": clean.replaceAll("\n", "\r\n"),
      "F3: blank lines": `\n${clean.replaceAll("\n", "\n\n")}  \n`,
      "CR alone": clean.replaceAll("\n", "\r"),
      "mixed line endings": clean.replace("\n", "\r\n"),
      "no last newline": clean.trimEnd(),
      "F6: UTF-16": utf16,
      "F6: big-endian UTF-16": Buffer.from(utf16).swap16(),
      "F6: Windows-1252": Buffer.from(
        clean.replace(/[—“”€]/g, (char) => WINDOWS[char]),
        "latin1",
      ),
      gzipped: gzipSync(clean),
      "gzipped in two parts": Buffer.concat([gzipSync(clean.slice(0, 20)), gzipSync(clean.slice(20))]),
    }),
  )("%s", async (_, content) => expect(await rowsIn(name, content)).toEqual(rows));

  test("gzip that is cut short is refused", () =>
    expect(read(`${name}.gz`, gzipSync(clean).subarray(0, -6))).rejects.toThrow(/gzip data is damaged/));
});

describe.each(["jsonl", "csv", "parquet"])("%s out and in again", (format) => {
  const again = async (rows) => rowsIn(`a.${format}`, await write(format, rows));

  test("keeps plain rows", async () => expect(await again(sample(12_000))).toEqual(sample(12_000)));

  test("F1: keeps every digit", async () => {
    const text =
      '[{"id":8123456789012345671,"big":18446744073709551615,"fine":0.12345678901234567891},{"id":-1,"big":1,"fine":2}]';
    expect(JSON.stringify(await again(parseJson(text)))).toBe(text);
  });

  test("F5: holds fields that come late or in another order", async () => {
    const rows = await again([
      ...Array.from({ length: 3000 }, (_, id) => ({ id, note: null })),
      { late: true, note: "here", id: 0.5 },
    ]);
    expect(rows.at(-1)).toEqual({ id: 0.5, note: "here", late: true });
  });
});

test("Parquet keeps nested and mixed values, in pages that split rows", async () => {
  const rows = Array.from({ length: 3000 }, (_, i) => ({
    turns:
      i % 7
        ? Array.from({ length: i % 4 }, (_, n) => ({ text: "word ".repeat(i % 300), tags: n ? [n, null] : [] }))
        : null,
    meta: { stars: i, inner: i % 2 ? { deep: true } : null },
    mixed: [i, "text", { a: [1] }][i % 3],
    empty: {},
    none: [],
  }));
  expect(await rowsIn("a.parquet", await write("parquet", rows))).toEqual(rows);
});

test("F10: a spreadsheet opens formulas as text, and negative numbers as numbers", async () => {
  const rows = [
    { "=name": "=1+1", n: -5 },
    { "=name": "@SUM(A1)\nmore", n: -0.5 },
    { "=name": "-3", n: null },
  ];
  expect(String(await write("csv", rows))).toBe(`\ufeff'=name,n\r\n'=1+1,-5\r\n"'@SUM(A1)\nmore",-0.5\r\n-3,\r\n`);
  expect(String(await write("csv", rows.slice(0, 1), { verbatim: true }))).toBe("\ufeff=name,n\r\n=1+1,-5\r\n");
});

test("a zip holds each image once, under a path that stays in its folder", async () => {
  const files = memoryFiles();
  const image = await files.write(Uint8Array.of(1, 2), "../../up.png", "image/png");
  const entries = unzipSync(await write("zip", [{ image }, { image: [image] }], { files }));
  const [first, second] = parseLines(new TextDecoder().decode(entries["rows.jsonl"]));
  expect(first.image).toMatch(/^files\/[^/]+up\.png$/);
  expect(second.image).toEqual([first.image]);
  expect(Object.keys(entries)).toEqual(["rows.jsonl", first.image]);
  expect([...entries[first.image]]).toEqual([1, 2]);
});
