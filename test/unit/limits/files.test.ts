import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { describeSchema } from "../../../worker/fields/types.ts";
import { inferSchema } from "../../../worker/fields/infer.ts";
import { sourceOf } from "../../../worker/formats/bytes.ts";
import { openArchive } from "../../../worker/formats/archive.ts";
import { assertGrowth } from "../../../worker/formats/contract.ts";
import { plainChunks } from "../../../worker/formats/gzip.ts";
import { profile } from "../../../worker/formats/profile.ts";
import { follow } from "../../../worker/storage/datasets/redirects.ts";
import { csvOf, docxOf, recordsOf, wordXml, xlsxOf, zip } from "../../support/files.ts";
import { fromBothSides, MIB, named, nested, times } from "../../support/limits.ts";
import { rowsIn } from "../formats/harness.ts";

const textIn = async (name, content) => (await rowsIn(name, content))[0].text;

const isRead = (name, layOut) => async (row) => expect(await rowsIn(name, layOut(row))).toHaveLength(1);
const asLine = isRead("a.jsonl", JSON.stringify);
const asIndented = isRead("a.json", (row) => JSON.stringify(row, null, 2));
const ofParts = (count) => ({ all: times(count - 2, () => []) });

const stored = (entries) => zip(entries, 0);
const docx = (xml) => stored({ "word/document.xml": xml });
/** The XML that `make` gives of a text so long that the whole has this size. */
const filled = (size, make) => make("x".repeat(size - make("").length));

/** A zip whose directory says that its one file has this size. */
function declaring(size, length) {
  const bytes = Buffer.from(stored({ a: new Uint8Array(length) }));
  bytes.writeUInt32LE(size, bytes.lastIndexOf("PK\x01\x02") + 24);
  return bytes;
}
const opens = (length) => async (size) =>
  expect((await openArchive(sourceOf(declaring(size, length)), "zip")).get("a")().size).toBe(size);

fromBothSides([
  ["the levels of a row", 64, "64 levels", (levels) => asLine({ a: nested(levels - 1) })],
  ["the lists and objects of a row", 200_000, "200,000 lists and objects", (count) => asLine(ofParts(count))],
  ["those of an indented row", 200_000, "200,000 lists and objects", (count) => asIndented(ofParts(count))],
  [
    "the fields of a dataset",
    2000,
    "2,000 different fields",
    (count) => expect(inferSchema([named(count, 1)])).toHaveLength(count),
  ],
  ...["a.txt", "a.md"].map((name) => [
    `the size of ${name}`,
    6 * MIB,
    "at most 6 MiB",
    async (size) => expect((await textIn(name, "x".repeat(size))).length).toBe(size),
  ]),
  [
    "the size of HTML",
    4 * MIB,
    "at most 4 MiB",
    async (size) => expect((await textIn("a.html", "<p>".padEnd(size, "x"))).length).toBe(size - 3),
  ],
  [
    "the tags of HTML",
    100_000,
    "100,000 tags",
    async (tags) => expect((await textIn("a.html", "x<br>".repeat(tags))).length).toBe(2 * tags - 1),
  ],
  [
    "the size of a DOCX",
    24 * MIB,
    "at most 24 MiB",
    async (size) => {
      const file = docxOf(["Text"]);
      expect(await textIn("a.docx", Buffer.concat([Buffer.alloc(size - file.length), file]))).toBe("Text");
    },
  ],
  [
    "the XML of a DOCX",
    16 * MIB,
    "more than 16 MiB",
    async (size) => {
      const xml = filled(size, (font) => wordXml(["Text"], `<w:p><w:rPr><w:rFonts w:ascii="${font}"/></w:rPr></w:p>`));
      expect(await textIn("a.docx", docx(xml))).toBe("Text");
    },
  ],
  [
    "the XML of a DOCX that is not styling",
    4 * MIB,
    "longer than 4 MiB",
    async (size) =>
      expect((await textIn("a.docx", docx(filled(size, (text) => wordXml([text]))))).length).toBe(
        size - wordXml([""]).length,
      ),
  ],
  [
    "the tags of a DOCX",
    100_000,
    "100,000 tags",
    async (tags) => expect(await textIn("a.docx", docx(wordXml(["Text"], "<w:p/>".repeat(tags - 10))))).toBe("Text"),
  ],
  [
    "the shared strings of an XLSX",
    16 * MIB,
    "more than 16 MiB",
    async (size) => {
      const first = `<si><t>${"x".repeat(MIB)}</t></si>`.repeat(15);
      const xml = filled(size, (text) => `<sst>${first}<si><t>${text}</t></si><si><t>End</t></si></sst>`);
      const file = xlsxOf({ Rows: [["text"], '<c t="s"><v>16</v></c>'] }, { "xl/sharedStrings.xml": xml });
      expect(await rowsIn("a.xlsx", file)).toEqual([{ text: "End" }]);
    },
  ],
  [
    "the files of a zip",
    5000,
    "5,000 files",
    async (count) => expect((await openArchive(sourceOf(stored(named(count, ""))), "zip")).size).toBe(count),
  ],
  [
    "an XLSX in a zip",
    24 * MIB,
    "at most 24 MiB",
    async (size) => {
      const file = xlsxOf({ Rows: [["n"], [7]] });
      const padded = Buffer.concat([Buffer.alloc(size - file.length), file]);
      expect(await rowsIn("a.zip", stored({ "a.xlsx": padded }))).toEqual([{ n: 7 }]);
    },
  ],
  [
    "what any gzipped file may decompress to, in MiB",
    100,
    "200 times its size",
    async (size) => {
      const file = Buffer.concat(Array(size).fill(gzipSync(Buffer.alloc(MIB))));
      const lengths = await Array.fromAsync(plainChunks(sourceOf(file).chunks()), ({ length }) => length);
      expect(lengths.reduce((sum, length) => sum + length)).toBe(size * MIB);
    },
  ],
  ["what any zip may decompress to", 100 * MIB, "200 times its size", opens(1)],
  ["what a larger one may", 200 * declaring(0, MIB).length, "200 times its size", opens(MIB)],
  ["what the largest may", 10 * 1024 * MIB, "10 GiB", (size) => assertGrowth(1024 * MIB, size)],
  [
    "the redirects of a URL",
    5,
    "more than 5 times",
    async (left) => {
      const send = async () => (left-- > 0 ? Response.redirect("https://example.com/next") : new Response("Rows"));
      expect(await (await follow("https://example.com/", false, send)).response.text()).toBe("Rows");
    },
  ],
]);

test("brackets in a row's text are no lists", () => asLine({ text: '"a":[[1],[2]],'.repeat(100_000) }));

test("a CSV of long cells keeps every row below its header", async () => {
  const rows = times(4, (n) => ({ n, text: "x".repeat(MIB) }));
  expect(await rowsIn("a.csv", csvOf(recordsOf(rows)))).toEqual(rows);
});

test("an object of over 500 names is mixed", () => {
  expect(describeSchema(inferSchema([{ a: named(500, 1) }]))).toContain("f499: number");
  expect(describeSchema(inferSchema([{ a: named(501, 1) }]))).toBe("a: mixed");
});

test.for([200, 201])("a profile of %i fields has 200", async (count) => {
  const rows = [named(count, 1)];
  expect((await profile(inferSchema(rows), 1, [rows])).fields.at(-1).path).toBe("f199");
});
