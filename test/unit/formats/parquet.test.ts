import { brotliCompressSync, constants, gzipSync, zstdCompressSync } from "node:zlib";
import fc from "fast-check";
import { ByteWriter, parquetWriteBuffer } from "hyparquet-writer";
import { writePageHeader } from "hyparquet-writer/src/datapage.js";
import { writeMetadata } from "hyparquet-writer/src/metadata.js";
import { snappyCompress } from "hyparquet-writer/src/snappy.js";
import { describe, expect, test } from "vitest";
import { sourceOf } from "../../../worker/formats/bytes.ts";
import { MAX_PARQUET_LARGE_BYTES, MIB, USUAL_PARQUET_PAGE_BYTES } from "../../../worker/formats/limits.ts";
import { read } from "../../../worker/formats/read/parquet.ts";
import { Refusal } from "../../../worker/pipeline/refusal.ts";
import { parquetOf } from "../../support/files.ts";
import { rowsIn } from "./harness.ts";

const CODECS = {
  UNCOMPRESSED: (bytes) => bytes,
  SNAPPY: snappyCompress,
  GZIP: (bytes) => gzipSync(bytes, { level: 1 }),
  ZSTD: zstdCompressSync,
  BROTLI: (bytes) => brotliCompressSync(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: 1 } }),
};
const ONE_PAGE = { pageSize: 1e9, rowGroupSize: 1e9, compressors: CODECS };

const join = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
const uint32 = (number) => new Uint8Array(Uint32Array.of(number).buffer);
const varint = (number) => (number < 128 ? [number] : [(number % 128) + 128, ...varint(Math.floor(number / 128))]);
const run = (count, value) => [...varint(count * 2), value];
const sized = (bytes) => join(uint32(Buffer.from(bytes).length), bytes);
const textOf = (i) => `${i} é ${(i * 7919).toString(36).repeat(i % 300)}`;

const TEXT = [{ name: "text", type: "BYTE_ARRAY", converted_type: "UTF8", repetition_type: "OPTIONAL" }];
const LIST = [{ name: "list", type: "INT32", repetition_type: "REPEATED" }];

/** Pages of version 1, as DuckDB writes them. Every column has the same pages, and `stored` or `size` may lie. */
function fileOf(pages, { rows = 1, codec = "SNAPPY", columns = TEXT } = {}) {
  const writer = new ByteWriter();
  writer.appendBytes(Buffer.from("PAR1"));
  for (const { body, count = rows, encoding = "PLAIN", dictionary, size = body.length, stored } of pages) {
    const bytes = stored ?? CODECS[codec](body);
    writePageHeader(writer, {
      type: dictionary ? "DICTIONARY_PAGE" : "DATA_PAGE",
      uncompressed_page_size: size,
      compressed_page_size: bytes.length,
      [dictionary ? "dictionary_page_header" : "data_page_header"]: { num_values: count, encoding },
    });
    writer.appendBytes(bytes);
  }
  const [num_rows, size] = [BigInt(rows), BigInt(writer.offset - 4)];
  const place = { data_page_offset: 4n, total_compressed_size: size, total_uncompressed_size: size };
  const chunks = columns.map(({ name, type }) => ({
    file_offset: 4n,
    meta_data: { type, codec, encodings: [], path_in_schema: [name], num_values: num_rows, ...place },
  }));
  writeMetadata(writer, {
    version: 1,
    num_rows,
    schema: [{ name: "root", num_children: columns.length }, ...columns],
    row_groups: [{ num_rows, total_byte_size: size, columns: chunks }],
  });
  writer.appendBytes(Buffer.from("PAR1"));
  return new Uint8Array(writer.getBuffer());
}

const textPage = (texts) => join(sized(run(texts.length, 1)), Buffer.concat(texts.map(sized)));
const rowsOf = (file) => rowsIn("a.parquet", file);

describe.each(Object.keys(CODECS))("a long page in %s", (codec) => {
  const texts = Array.from({ length: 4000 }, (_, i) => textOf(i));

  test("of version 1, and a short one after it", async () => {
    const pages = [
      { body: textPage(texts), count: texts.length },
      { body: textPage(["last"]), count: 1 },
    ];
    expect(pages[0].body.length).toBeGreaterThan(USUAL_PARQUET_PAGE_BYTES);
    const file = fileOf(pages, { rows: texts.length + 1, codec });
    expect(await rowsOf(file)).toEqual([...texts, "last"].map((text) => ({ text })));
  });

  test("of version 2, beside others, with nulls, lists and objects", async () => {
    const rows = texts.map((text, i) => ({
      text: i % 7 ? text : null,
      list: i % 5 ? [text, null, ""].slice(i % 4) : null,
      object: { text, id: i },
    }));
    const [text, optional] = [TEXT[0], { repetition_type: "OPTIONAL" }];
    const schema = [
      { name: "root", num_children: 3 },
      text,
      { name: "list", converted_type: "LIST", num_children: 1, ...optional },
      { name: "list", repetition_type: "REPEATED", num_children: 1 },
      { ...text, name: "element" },
      { name: "object", num_children: 2, ...optional },
      text,
      { name: "id", type: "INT32", ...optional },
    ];
    expect(await rowsOf(parquetOf(rows, { ...ONE_PAGE, codec, schema }))).toEqual(rows);
  });

  test.each([-1, 1])("that is %i byte from its declared size is refused", async (more) => {
    const body = join(textPage(texts), [0, 0]);
    const file = fileOf([{ body, size: body.length + more }], { rows: texts.length, codec });
    await expect(rowsOf(file)).rejects.toThrow(/damaged/);
  });
});

test("a page too large to hold gives rows before most of it is fetched", async () => {
  const [rows, text] = [MAX_PARQUET_LARGE_BYTES / 1024 + 1, "x".repeat(1024)];
  const source = sourceOf(fileOf([{ body: textPage(Array(rows).fill(text)) }], { rows, codec: "UNCOMPRESSED" }));
  let [fetched, count] = [0, 0];
  const slice = (start, end) => ((fetched += end - start), source.slice(start, end));
  for await (const batch of read({ ...source, slice }, { name: "a.parquet" })) {
    count += batch.rows.filter((row) => row.text === text).length;
    expect(fetched - count * 1028).toBeLessThan(4 * MIB);
  }
  expect(count).toBe(rows);
});

const ENCODED = [
  ["PLAIN", "STRING", (i) => (i === 9 ? "x".repeat(3 * MIB) : textOf(i))],
  ["PLAIN", "DOUBLE", (i) => i / 8],
  ["PLAIN", "BOOLEAN", (i) => i % 3 === 0],
  ["RLE", "BOOLEAN", (i) => i % 50 < 20],
  ["RLE_DICTIONARY", "STRING", (i) => textOf(i % 700)],
  ["RLE_DICTIONARY", "STRING", textOf],
  ["RLE_DICTIONARY", "INT32", () => 7],
  ["DELTA_LENGTH_BYTE_ARRAY", "STRING", textOf],
  ["DELTA_BYTE_ARRAY", "STRING", (i) => (i % 9 ? "same ".repeat(i % 40) + i : "")],
  ["DELTA_BINARY_PACKED", "INT32", (i) => i * i],
  ["BYTE_STREAM_SPLIT", "DOUBLE", (i) => i / 8],
];

describe.each(ENCODED)("%s of %s", (encoding, type, valueOf) => {
  const made = (count, options) => {
    const data = Array.from({ length: count }, (_, i) => (i % 11 === 1 ? null : valueOf(i)));
    const file = parquetWriteBuffer({ columnData: [{ name: "a", type, encoding, data }], ...ONE_PAGE, ...options });
    return [new Uint8Array(file), data.map((a) => ({ a }))];
  };

  test.each([1, 10_000])("gives %i rows", async (count) => {
    const [file, rows] = made(count);
    expect(await rowsOf(file)).toEqual(rows);
  });

  test.each(["UNCOMPRESSED", "SNAPPY"])("damaged, in %s, is read or refused", async (codec) => {
    const [file] = made(9, { codec });
    await fc.assert(
      fc.asyncProperty(fc.nat(Math.min(file.length - 1, 120)), fc.nat(255), async (at, byte) => {
        const outcome = await rowsOf(file.with(at, byte)).catch((error) => error);
        expect(Array.isArray(outcome) || outcome instanceof Refusal).toBe(true);
      }),
      { seed: 5, numRuns: 200 },
    );
  });
});

test("a row goes on from one page to the next", async () => {
  const page = (repetitions, values) => ({
    count: values.length,
    body: join(sized(repetitions), sized(run(values.length, 1)), ...values.map(uint32)),
  });
  const pages = [page([...run(1, 0), ...run(1, 1)], [1, 2]), page([...run(1, 1), ...run(1, 0)], [3, 4])];
  expect(await rowsOf(fileOf(pages, { rows: 2, columns: LIST }))).toEqual([{ list: [1, 2, 3] }, { list: [4] }]);
});

describe("a Snappy copy from far back", () => {
  const texts = Array.from({ length: 1000 }, (_, i) => textOf(i));
  const body = textPage([...texts, texts[1]]);
  const length = sized(texts[1]).length;
  const literal = body.subarray(0, -length);
  const distance = literal.length - body.indexOf(sized(texts[1]));
  const file = (size, back) => {
    const stored = join(varint(size), [63 << 2], uint32(literal.length - 1), literal, [length * 4 - 1], uint32(back));
    return fileOf([{ size, stored }], { rows: texts.length + 1 });
  };

  test("is followed in a page that can be held", async () =>
    expect(await rowsOf(file(body.length, distance))).toEqual([...texts, texts[1]].map((text) => ({ text }))));

  test("is refused in a larger one", () =>
    expect(rowsOf(file(100 * MIB, distance))).rejects.toThrow(/compression window of `text`.*another codec/));

  test.each([0, literal.length + 1])("is refused at a distance of %i", (back) =>
    expect(rowsOf(file(body.length, back))).rejects.toThrow(/nothing to copy/),
  );
});

describe("refuses", () => {
  const [one, MANY, HUGE] = [sized(run(1, 1)), 2 ** 30, 2 ** 31 - 1];
  const wide = (count) => Array.from({ length: count }, (_, i) => ({ ...TEXT[0], name: `text${i}` }));
  const dictionary = (bytes) => ({ dictionary: true, count: 1, body: join(sized("a"), Buffer.alloc(bytes - 5)) });
  const index = (number) => ({ encoding: "RLE_DICTIONARY", body: join(one, [8], run(1, number)) });
  const start = (...bytes) => ({ size: HUGE, stored: zstdCompressSync(join(...bytes, Buffer.alloc(4 * MIB))) });
  const zstd = { codec: "ZSTD" };

  test.each([
    ["a huge dictionary", [{ ...dictionary(5), size: 100 * MIB }], {}, /dictionary of `text`.*ROW_GROUP_SIZE/],
    ["large dictionaries side by side", [dictionary(12 * MIB), index(0)], { columns: wide(3) }, /`text2`.*other large/],
    ["too many usual ones", [dictionary(2 * MIB), index(0)], { columns: wide(70), ...zstd }, /columns together/],
    ["a huge value", [start(one, uint32(MANY))], zstd, /row of `text`/],
    [
      "a huge value in a dictionary",
      [{ ...dictionary(5), body: sized("a".repeat(13 * MIB)) }, index(0)],
      {},
      /row of `text`/,
    ],
    ["huge levels", [start(uint32(MANY))], zstd, /nulls and lengths of `text`/],
    ["a huge window", [{ size: HUGE, stored: join(uint32(0xfd2fb528), [0, 17 << 3]) }], zstd, /compression window/],
    ["a page that is mostly padding", [start(one, sized("a"))], zstd, /longer than its values/],
    [
      "a row without end",
      [{ count: MANY, body: join(sized([...run(1, 0), ...run(MANY, 1)]), sized(run(MANY, 0))) }],
      { columns: LIST },
      /row of `list`/,
    ],
    [
      "too many values to decode at once",
      [{ count: MANY, encoding: "DELTA_BYTE_ARRAY", body: sized(run(MANY, 1)) }],
      {},
      /more than 2,000,000 values/,
    ],
    [
      "a block of negative size",
      [{ encoding: "DELTA_LENGTH_BYTE_ARRAY", body: join(one, varint(2 ** 32 - 128), [4, 1, 0]) }],
      {},
      /no valid size/,
    ],
    ["an index past its dictionary", [dictionary(5), index(1)], {}, /out of range/],
    ["an index with no dictionary", [index(0)], {}, /dictionary is missing/],
    ["a value longer than its page", [{ body: join(one, uint32(9), "a") }], {}, /cut short/],
    ["too few values", [{ count: 1, body: textPage(["a"]) }], { rows: 2 }, /too few values/],
    ["a negative count of fields", [], { columns: [{ ...TEXT[0], num_children: -1 }] }, /not a tree/],
    ["an unknown codec", [{ size: 9, stored: join([0]) }], { codec: "LZ4_RAW" }, /not supported.*LZ4_RAW/],
  ])("%s", (_, pages, options, message) => expect(rowsOf(fileOf(pages, options))).rejects.toThrow(message));

  test.each([1, 3 * MIB])("a page of %i letters with a wrong checksum", async (length) => {
    const body = textPage(["a".repeat(length)]);
    const stored = gzipSync(body);
    stored[stored.length - 8] ^= 1;
    await expect(rowsOf(fileOf([{ body, stored }], { codec: "GZIP" }))).rejects.toThrow(/damaged/);
  });
});
