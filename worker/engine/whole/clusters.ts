import { free } from "../bytes.ts";
import { rest, tired } from "../pace.ts";
import { readAhead, type Span, type Store } from "../table.ts";
import { readWords } from "./barrier.ts";

/** The band hashes that are in memory at once. */
const COLUMN_WORDS = 1_000_000;

/** Each blob holds some rows' hashes band by band, so that some bands can be read without the others. */
export interface Banded {
  store: Store;
  blobs: Span[];
  rows: number;
  bands: number;
}

function rootOf(links: Int32Array, row: number): number {
  while (links[row] !== row) row = links[row] = links[links[row]!]!;
  return row;
}

function linkEqual(column: Int32Array, links: Int32Array, slots: Int32Array): void {
  slots.fill(0);
  for (let row = 0; row < column.length; row++) {
    const hash = column[row]!;
    if (hash === 0) continue;
    let slot = (hash >>> 0) % slots.length;
    while (slots[slot] !== 0 && column[slots[slot]! - 1] !== hash) slot = (slot + 1) % slots.length;
    if (slots[slot] === 0) slots[slot] = row + 1;
    else links[rootOf(links, row)] = rootOf(links, slots[slot]! - 1);
  }
}

async function readColumns(
  { store, blobs, rows: total, bands }: Banded,
  first: number,
  count: number,
  into: Int32Array,
): Promise<void> {
  let start = 0;
  const read = ([key, offset, length]: Span) =>
    readWords(store, [key, offset + (first * length) / bands, (count * length) / bands]);
  for await (const words of readAhead(blobs, read)) {
    const rows = words.length / count;
    for (let band = 0; band < count; band++)
      into.set(words.subarray(band * rows, (band + 1) * rows), band * total + start);
    start += rows;
    free(words);
  }
}

/** The same hashes in as few blobs as fit in memory one at a time, since each is then read once for every band. */
export async function* repack({ store, blobs, bands }: Omit<Banded, "rows">): AsyncGenerator<Int32Array> {
  for (let from = 0, to = 0; from < blobs.length; from = to) {
    let words = 0;
    while (to < blobs.length && words < COLUMN_WORDS) words += blobs[to++]![2] / 4;
    const packed = new Int32Array(words);
    await readColumns({ store, blobs: blobs.slice(from, to), rows: words / bands, bands }, 0, bands, packed);
    yield packed;
  }
}

/** Rows that share a band, directly or through others, are a cluster. Gives each row's cluster, or 0 if it is alone. */
export async function findClusters(
  banded: Banded,
  ignored?: (row: number, hash: number) => boolean,
): Promise<Int32Array> {
  const { rows, bands } = banded;
  const links = new Int32Array(rows).map((_, row) => row);
  const slots = new Int32Array(Math.ceil(rows * 1.5) + 1);
  const together = Math.min(bands, Math.max(1, Math.floor(COLUMN_WORDS / rows)));
  const columns = new Int32Array(together * rows);
  for (let first = 0; first < bands; first += together) {
    const count = Math.min(together, bands - first);
    await readColumns(banded, first, count, columns);
    for (let band = 0; band < count; band++) {
      const column = columns.subarray(band * rows, (band + 1) * rows);
      for (let row = 0; ignored && row < rows; row++) if (ignored(row, column[row]!)) column[row] = 0;
      linkEqual(column, links, slots);
      if (tired()) await rest();
    }
  }
  free(columns);
  const clusters = slots.fill(0).subarray(0, rows);
  for (let row = 0; row < rows; row++) {
    const root = rootOf(links, row);
    if (root !== row) clusters[row] = clusters[root] = root + 1;
  }
  free(links);
  return clusters;
}
