import { readPart, type Part, type Slice, type Store, type StoredRow, type Table } from "./table.ts";

/** The input of one step. */
export interface Shard {
  slices: Slice[];
  /** The position of its first row in the table. */
  start: number;
}

export const RULE_SHARD_BYTES = 2 * 2 ** 20;
export const RULE_STEPS = 2;

const MAX_PARTS = 32;

/** Joins small parts up to `maxBytes`, and cuts any into `maxRows`. */
export function shardsOf(table: Table, maxBytes: number, maxRows = Infinity): Shard[] {
  const shards: Shard[] = [];
  let [start, rows, bytes] = [0, Infinity, 0];
  for (const part of table) {
    for (let from = 0; from < part.rows;) {
      const size = from === 0 ? part.lines[2] : 0;
      const crowded = maxRows === Infinity && bytes + size > maxBytes;
      if (rows >= maxRows || crowded || shards.at(-1)!.slices.length >= MAX_PARTS) {
        shards.push({ slices: [], start });
        [rows, bytes] = [0, 0];
      }
      const take = Math.min(part.rows - from, maxRows - rows);
      shards.at(-1)!.slices.push({ part, from, to: from + take });
      [from, start, rows, bytes] = [from + take, start + take, rows + take, bytes + size];
    }
  }
  return shards;
}

/** The mean size of the stored rows, those that masks hide included. */
export function bytesPerRow(table: Table): number {
  const sum = (amount: (part: Part) => number) => table.reduce((total, part) => total + amount(part), 0);
  return (
    sum(({ lines }) => lines[2]) /
    Math.max(
      sum(({ held }) => held),
      1,
    )
  );
}

/** Reads slices, keeping a part for as long as the next shard may begin inside it. */
export function sliceReader(store: Store): (slice: Slice) => Promise<StoredRow[]> {
  let last: { part: Part; rows: Promise<StoredRow[]> } | undefined;
  return async ({ part, from, to }) => {
    const rows = last?.part === part ? last.rows : readPart(store, part);
    if (to < part.rows) last = { part, rows };
    try {
      return (await rows).slice(from, to);
    } catch (error) {
      last = undefined;
      throw error;
    }
  };
}
