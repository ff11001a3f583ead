import { parseJson } from "../../fields/values.ts";
import { textOf } from "../../formats/bytes.ts";
import { free, LineBuffer } from "../bytes.ts";
import type { Tag } from "../lineage.ts";
import type { Output } from "../output.ts";
import type { Span, Store } from "../table.ts";
import type { Collecting } from "./barrier.ts";

/** What is sorted outside memory. `at` grows with the input order, and `line` is any text without a newline. */
export interface Entry<Key> extends Tag {
  key: Key;
  at: number;
  line: string;
}

export type Order<Key> = (a: Entry<Key>, b: Entry<Key>) => number;

/** Entries in order, over one or more blobs. */
export type Pile = Span[];

/** Gives each row that a step collects its `at`. All rows of one port come before those of the next. */
export function placer({ rank, step }: Collecting): () => number {
  let next = rank * PORT_PLACES + step * 2 ** 28;
  return () => next++;
}

export const PORT_PLACES = 2 ** 49;

const lineOf = <Key>({ key, at, id, trail, line }: Entry<Key>): string =>
  `${JSON.stringify([key, at, id, trail])}\t${line}`;

export function entryOf<Key>(text: string): Entry<Key> {
  const cut = text.indexOf("\t");
  const [key, at, id, trail] = parseJson<[Key, number, string, string]>(text.slice(0, cut));
  return { key, at, id, trail, line: text.slice(cut + 1) };
}

/** Writes the entries of each flush as one blob: sorted, if an order is given, and otherwise as they came. */
export function spiller<Key>(out: Output, name: string, order?: Order<Key>): (entry: Entry<Key>) => void {
  const held: (Entry<Key> & { text: string })[] = [];
  out.onFlush(() => {
    if (order) held.sort(order);
    if (held.length === 0) return;
    const lines = new LineBuffer();
    for (const { text } of held.splice(0)) lines.add(text);
    out.blob(name, lines.bytes())[3] = lines.longest;
  });
  return (entry) => {
    const text = lineOf(entry);
    held.push({ key: entry.key, at: entry.at, id: "", trail: "", line: "", text });
    out.hold(text.length + 100);
  };
}

/** A blob of a pile, the offset of a chunk in it, and a line of that chunk. */
export type Mark = [blob: number, offset: number, line: number];

/** Reads a pile a chunk at a time, and can say where it is so that a later step goes on from there. */
export class PileReader<Key> {
  head: Entry<Key> | undefined;
  readonly mark: Mark;
  readonly #store: Store;
  readonly #pile: Pile;
  readonly #least: number;
  #lines: string[] = [];
  #chunkBytes = 0;

  constructor(store: Store, pile: Pile, chunkBytes: number, mark: Mark = [0, 0, 0]) {
    [this.#store, this.#pile, this.#least, this.mark] = [store, pile, chunkBytes, [...mark]];
  }

  async load(): Promise<void> {
    const [blob, offset, line] = this.mark;
    const span = this.#pile[blob];
    if (!span) return void (this.head = undefined);
    const [key, start, length, longest = 0] = span;
    const bytes = await this.#store.read([
      key,
      start + offset,
      Math.min(Math.max(this.#least, longest), length - offset),
    ]);
    this.#chunkBytes = bytes.lastIndexOf(10) + 1;
    this.#lines = textOf(bytes.subarray(0, this.#chunkBytes)).split("\n").slice(0, -1);
    free(bytes);
    this.head = entryOf(this.#lines[line]!);
  }

  /** Gives a promise only when it has to read. */
  advance(): Promise<void> | undefined {
    const { mark } = this;
    if (++mark[2] < this.#lines.length) return void (this.head = entryOf(this.#lines[mark[2]]!));
    [mark[1], mark[2]] = [mark[1] + this.#chunkBytes, 0];
    if (mark[1] === this.#pile[mark[0]]![2]) [mark[0], mark[1]] = [mark[0] + 1, 0];
    return this.load();
  }
}
