import { parseJson, type Row } from "../fields/values.ts";
import { textOf } from "./bytes.ts";
import type { Table } from "./contract.ts";

/** The lines of stored JSONL. */
export const linesOf = (block: Uint8Array): string[] => textOf(block).split("\n").slice(0, -1);

export const rowsOf = (block: Uint8Array): Row[] => linesOf(block).map((line) => parseJson<Row>(line));

export function encodeRows(rows: Row[]): { text: string; bytes: Uint8Array } {
  const text = rows.map((row) => `${JSON.stringify(row)}\n`).join("");
  return { text, bytes: new TextEncoder().encode(text) };
}

export async function* batchesOf(table: Pick<Table, "blocks">): AsyncIterable<Row[]> {
  for await (const block of table.blocks()) yield rowsOf(block);
}
