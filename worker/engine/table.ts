import { Buffer } from "node:buffer";
import { parseJson, type Row } from "../fields/values.ts";
import { textOf } from "../formats/bytes.ts";
import { free } from "./bytes.ts";
import type { Tag } from "./lineage.ts";

/** A stretch of bytes in a stored object. One that is read in chunks also gives the size of its longest line. */
export type Span = [key: string, offset: number, length: number, longest?: number];

/** Immutable objects. Each write gets a key of its own, so a step that runs twice never overwrites itself. */
export interface Store {
  /** The caller owns the bytes, and their whole buffer. */
  read(span: Span): Promise<Uint8Array>;
  write(bytes: Uint8Array): Promise<string>;
}

/** For each row, the index of its fate: the sink that it goes to, with the reason if it is dropped or fails. */
export interface Mask {
  verdicts: number[];
  fates: { sink: string; reason?: string }[];
}

/** Stored JSONL lines, seen through masks: a row that is only kept or dropped is never written again. */
export interface Part {
  /** How many show through the views. */
  rows: number;
  lines: Span;
  /** How many lines there are. */
  held: number;
  /** No line holds an exact number. */
  plain?: boolean;
  /** For a dataset's shard: ids count on from `first`, and only the first `take` lines are read. */
  tags: Span | { node: string; first: number; take: number };
  views?: ({ mask: Span; sink: string } | { suffix: string })[];
}

export type Table = Part[];

export interface StoredRow extends Tag {
  line: string;
  plain?: boolean;
  reason?: string;
}

export const rowOf = ({ line, plain }: Pick<StoredRow, "line" | "plain">): Row =>
  plain ? (JSON.parse(line) as Row) : parseJson<Row>(line);

export const rowsIn = (table: Table): number => table.reduce((sum, part) => sum + part.rows, 0);

export async function readText(store: Store, span: Span): Promise<string> {
  const bytes = await store.read(span);
  const text = textOf(bytes);
  free(bytes);
  return text;
}

/** The lines that end in a newline. */
export const readLines = async (store: Store, span: Span): Promise<string[]> =>
  (await readText(store, span)).split("\n").slice(0, -1);

export const tagLine = ({ id, trail }: Tag, reason?: string): string =>
  reason === undefined ? (trail ? `${id}\t${trail}` : id) : `${id}\t${trail}\t${JSON.stringify(reason)}`;

async function readStored(store: Store, { lines: span, held, tags, plain }: Part): Promise<StoredRow[]> {
  if (Array.isArray(tags)) {
    const [lines, tagLines] = await Promise.all([readLines(store, span), readLines(store, tags)]);
    return lines.map((line, at) => {
      const [id = "", trail = "", reason] = tagLines[at]!.split("\t");
      return { id, trail, line, plain, reason: reason && (JSON.parse(reason) as string) };
    });
  }
  const [key, offset, length] = span;
  const likely = Math.ceil((2 * length * tags.take) / held) + 2 ** 14;
  let lines = likely < length ? await readLines(store, [key, offset, likely]) : [];
  if (lines.length < tags.take) lines = await readLines(store, span);
  return lines
    .slice(0, tags.take)
    .map((line, at) => ({ id: `${tags.node}:${tags.first + at}`, trail: "", line, plain, reason: undefined }));
}

async function throughViews<T extends Pick<StoredRow, "id" | "reason">>(
  store: Store,
  { views = [] }: Part,
  stored: Promise<T[]>,
): Promise<T[]> {
  const masks = Promise.all(views.map(async (view) => ("mask" in view ? readText(store, view.mask) : "")));
  let [rows, texts] = await Promise.all([stored, masks]);
  for (const [index, view] of views.entries()) {
    if ("suffix" in view) {
      for (const row of rows) row.id += view.suffix;
      continue;
    }
    const { verdicts, fates } = JSON.parse(texts[index]!) as Mask;
    rows = rows.filter((row, at) => {
      const { sink, reason } = fates[verdicts[at]!]!;
      row.reason = reason;
      return sink === view.sink;
    });
  }
  return rows;
}

export const readPart = (store: Store, part: Part): Promise<StoredRow[]> =>
  throughViews(store, part, readStored(store, part));

function lineRanges(bytes: Buffer, count: number) {
  let to = 0;
  return Array.from({ length: count }, () => ({ id: "", from: to, to: (to = bytes.indexOf(10, to) + 1) }));
}

/** The part's rows as JSONL, closed up in place and never decoded. */
export async function readBlock(store: Store, part: Part): Promise<Uint8Array> {
  const read = store.read(part.lines);
  if (part.rows === part.held) return read;
  const count = Array.isArray(part.tags) ? part.held : part.tags.take;
  const ranges = read.then(({ buffer, byteOffset, length }) =>
    lineRanges(Buffer.from(buffer, byteOffset, length), count),
  );
  const [bytes, shown] = await Promise.all([read, throughViews(store, part, ranges)]);
  let length = 0;
  for (const { from, to } of shown) {
    bytes.copyWithin(length, from, to);
    length += to - from;
  }
  return bytes.subarray(0, length);
}

/** Gives what `read` makes of each item, in order, while the next is being read. */
export async function* readAhead<T, R>(items: T[], read: (item: T) => Promise<R>): AsyncGenerator<R> {
  let next: Promise<R> | undefined;
  for (const [at, item] of items.entries()) {
    const current = next ?? read(item);
    next = at + 1 < items.length ? read(items[at + 1]!) : undefined;
    // Its failure is thrown in its turn, and not at all to a reader that has stopped.
    next?.catch(() => undefined);
    yield await current;
  }
}

export const readTable = (store: Store, table: Table): AsyncGenerator<StoredRow[]> =>
  readAhead(table, (part) => readPart(store, part));

/** Some of a part's rows. */
export interface Slice {
  part: Part;
  from: number;
  to: number;
}

export function slicesOf(table: Table, offset: number, limit: number): Slice[] {
  let start = 0;
  return table.flatMap((part) => {
    const [from, to] = [Math.max(offset - start, 0), Math.min(offset + limit - start, part.rows)];
    start += part.rows;
    return from < to ? [{ part, from, to }] : [];
  });
}

/** Stops short of `limit` once it has `maxChars` of text. */
export async function readPage(store: Store, table: Table, offset: number, limit: number, maxChars = Infinity) {
  const page: StoredRow[] = [];
  for (const { part, from, to } of slicesOf(table, offset, limit)) {
    for (const row of (await readPart(store, part)).slice(from, to)) {
      page.push(row);
      if ((maxChars -= row.line.length) <= 0) return page;
    }
  }
  return page;
}
