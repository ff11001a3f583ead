import type { DecodedArray, Encoding, SchemaElement } from "hyparquet";
import { readDataPage } from "hyparquet/src/datapage.js";
import { deltaBinaryUnpack } from "hyparquet/src/delta.js";
import { readPlain } from "hyparquet/src/plain.js";
import { readVarInt } from "hyparquet/src/thrift.js";
import { USUAL_PARQUET_PAGE_BYTES } from "../../limits.ts";
import type { Hold } from "./allowance.ts";
import { cutShort, PIECE_BYTES, readerOf, type Cursor } from "./cursor.ts";
import { MOST_RUN_BYTES, Runs } from "./runs.ts";

export interface Column {
  element: SchemaElement & Required<Pick<SchemaElement, "type">>;
  /** From values as they are stored to what they stand for. */
  convert(stored: DecodedArray): DecodedArray;
  hold: Hold;
}

/** Gives a page's next values and the bytes that they took: `most`, or fewer but at least one if they are long. */
export type Decoder = (most: number) => Promise<[values: DecodedArray, bytes: number]>;

export interface Dictionary {
  count: number;
  sizeOf(index: number): number;
  pick(indexes: Uint32Array): DecodedArray;
}

const WIDTHS: Record<string, number> = { INT32: 4, FLOAT: 4, INT64: 8, DOUBLE: 8, INT96: 12 };
const widthOf = ({ type, type_length: length = 0 }: Column["element"]) =>
  type === "FIXED_LEN_BYTE_ARRAY" ? Math.max(length, 0) : (WIDTHS[type] ?? 0);

const plainOf = (bytes: Uint8Array, count: number, { element, convert }: Column) =>
  convert(readPlain(readerOf(bytes), element.type, count, element.type_length));

/** How many of the next values make a piece, and their bytes. */
function fitting(most: number, sizeOf: (i: number) => number, { hold }: Column): [count: number, bytes: number] {
  let [count, bytes] = [0, 0];
  while (count < most && bytes < PIECE_BYTES) bytes += sizeOf(count++);
  hold("row", bytes);
  return [count, bytes];
}

/** The bytes of some values, which may be one of any length. */
function takeValues(body: Cursor, bytes: number, { hold }: Column): Promise<Uint8Array> {
  if (bytes > body.left) throw cutShort();
  hold("row", bytes);
  return body.take(bytes);
}

const plainFixed =
  (body: Cursor, column: Column, width = widthOf(column.element)): Decoder =>
  async (most) => {
    const count = Math.min(most, Math.ceil(PIECE_BYTES / width));
    return [plainOf(await takeValues(body, count * width, column), count, column), count * width];
  };

const plainArrays =
  (body: Cursor, column: Column): Decoder =>
  async (most) => {
    const { view } = readerOf(await body.fill(4));
    let [count, bytes] = [1, 4 + view.getUint32(0, true)];
    for (; count < most && bytes + 4 <= view.byteLength; count++) {
      const end = bytes + 4 + view.getUint32(bytes, true);
      if (end > view.byteLength) break;
      bytes = end;
    }
    return [plainOf(await takeValues(body, bytes, column), count, column), bytes];
  };

/** The library trusts the sizes of blocks, and a negative one would send it round for ever. */
function checkDeltas(bytes: Uint8Array): void {
  const reader = readerOf(bytes);
  const [block, parts] = [readVarInt(reader), readVarInt(reader)];
  if (parts < 1 || block < 1 || block > PIECE_BYTES || block % (8 * parts))
    throw new Error("a block has no valid size");
}

async function lengthsOf(body: Cursor, count: number): Promise<Int32Array> {
  const bytes = await body.fill(5 * count + PIECE_BYTES);
  checkDeltas(bytes);
  const [reader, lengths] = [readerOf(bytes), new Int32Array(count)];
  deltaBinaryUnpack(reader, count, lengths);
  if (lengths.some((length) => length < 0)) throw new Error("a value has a negative length");
  await body.take(reader.offset);
  return lengths;
}

/** All the lengths come first. If `shared`, each value begins with some bytes of the one before. */
async function deltaArrays(body: Cursor, column: Column, total: number, shared: boolean): Promise<Decoder> {
  column.hold("page", (shared ? 13 : 9) * total, total);
  const prefixes = shared ? await lengthsOf(body, total) : new Int32Array();
  const lengths = await lengthsOf(body, total);
  const sizeOf = (i: number) => (prefixes[i] ?? 0) + (lengths[i] ?? 0);
  if (prefixes.some((prefix, i) => prefix > sizeOf(i - 1))) throw new Error("a prefix is longer than its source");
  let done = 0;
  let last: Uint8Array = new Uint8Array();
  return async (most) => {
    const [count, bytes] = fitting(most, (i) => sizeOf(done + i), column);
    const stored = lengths.subarray(done, done + count).reduce((sum, length) => sum + length, 0);
    const own = await body.take(stored);
    const joined = bytes > stored ? new Uint8Array(bytes) : own;
    const values: Uint8Array[] = [];
    for (let from = 0, to = 0; values.length < count; done++) {
      const [prefix, length] = [prefixes[done] ?? 0, lengths[done] as number];
      if (joined !== own) {
        joined.set(last.subarray(0, prefix), to);
        joined.set(own.subarray(from, (from += length)), to + prefix);
      }
      values.push((last = joined.subarray(to, (to += prefix + length))));
    }
    return [column.convert(values), bytes];
  };
}

export async function dictionaryOf(body: Cursor, column: Column, count: number): Promise<Dictionary> {
  const width = widthOf(column.element);
  column.hold("dictionary", body.left, count);
  const bytes = await body.take(body.left);
  if (count * width > bytes.length) throw cutShort();
  if (column.element.type !== "BYTE_ARRAY") {
    return { count, sizeOf: () => width, pick: picker(plainOf(bytes, count, column)) };
  }
  const { view } = readerOf(bytes);
  const starts = new Uint32Array(count + 1);
  for (let i = 1, at = 0; i <= count; i++) {
    if ((at += 4 + view.getUint32(at, true)) > bytes.length) throw cutShort();
    starts[i] = at;
  }
  return {
    count,
    sizeOf: (index) => (starts[index + 1] as number) - (starts[index] as number),
    pick:
      bytes.length > USUAL_PARQUET_PAGE_BYTES
        ? latePicker(bytes, starts, column)
        : picker(plainOf(bytes, count, column)),
  };
}

/** A large dictionary stays bytes, since strings may take twice as much, and on the heap. */
const latePicker = (bytes: Uint8Array, starts: Uint32Array, column: Column) => (indexes: Uint32Array) =>
  column.convert(Array.from(indexes, (index) => bytes.subarray((starts[index] as number) + 4, starts[index + 1])));

const picker = (entries: DecodedArray) => (indexes: Uint32Array) => {
  const values: unknown[] = [];
  for (let i = 0; i < indexes.length; i++) values.push(entries[indexes[i] as number]);
  return values;
};

const BOOLEANS: Dictionary = { count: 2, sizeOf: () => 0, pick: picker([false, true]) };

function indexed(body: Cursor, column: Column, { count: entries, sizeOf, pick }: Dictionary, width?: number): Decoder {
  const runs = new Runs(body, entries - 1, width);
  let ahead: Uint32Array = new Uint32Array();
  return async (most) => {
    if (ahead.length === 0) {
      await body.fill(most * MOST_RUN_BYTES);
      ahead = runs.read(new Uint32Array(most));
    }
    const indexes = ahead;
    const [count, bytes] = fitting(Math.min(most, indexes.length), (i) => sizeOf(indexes[i] as number), column);
    ahead = indexes.subarray(count);
    return [pick(indexes.subarray(0, count)), bytes];
  };
}

/** The other encodings are of numbers and booleans, and the library decodes them all at once. */
async function whole(body: Cursor, column: Column, total: number, encoding: Encoding): Promise<Decoder> {
  const { element } = column;
  const width = widthOf(element);
  column.hold("page", body.left + total * width, total);
  const bytes = await body.take(body.left);
  if (encoding === "DELTA_BINARY_PACKED") checkDeltas(bytes);
  const [header, noLevels] = [
    { num_values: total, encoding },
    { type: element.type, element, schemaPath: [] },
  ];
  const { dataPage } = readDataPage(bytes, header as never, noLevels as never);
  let done = 0;
  return async (most) => [column.convert(dataPage.slice(done, (done += most))), most * width];
}

/** `total` counts the page's values that are not null, for the encodings that must know. */
export async function decoderOf(
  body: Cursor,
  column: Column,
  encoding: Encoding,
  total: () => number,
  dictionary?: Dictionary,
): Promise<Decoder> {
  const { type } = column.element;
  if (encoding === "PLAIN" && type !== "BOOLEAN")
    return (type === "BYTE_ARRAY" ? plainArrays : plainFixed)(body, column);
  if (encoding === "DELTA_LENGTH_BYTE_ARRAY") return deltaArrays(body, column, total(), false);
  if (encoding === "DELTA_BYTE_ARRAY") return deltaArrays(body, column, total(), true);
  if (encoding === "RLE" && type === "BOOLEAN") return body.uint32().then(() => indexed(body, column, BOOLEANS));
  if (encoding !== "RLE" && !encoding.endsWith("_DICTIONARY")) return whole(body, column, total(), encoding);
  if (!dictionary) throw new Error("a dictionary is missing");
  return indexed(body, column, dictionary, (await body.take(1))[0]);
}
