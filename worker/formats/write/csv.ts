import Papa from "papaparse";
import { getField, type Value } from "../../fields/values.ts";
import type { Writer } from "../contract.ts";
import { batchesOf } from "../lines.ts";

/** Text that a spreadsheet would run. Text that is only a signed number is harmless. */
const FORMULA = /^(?![+-]\d+(?:\.\d+)?$)(?:\s*[=+\-@＝＋－＠]|[\t\r])/;

/** Begins with a byte-order mark, without which Excel takes UTF-8 for a local encoding. */
export const write: Writer = async function* (table, { verbatim }) {
  const names = table.fields.map(({ name }) => name);
  const cell = (value: Value): string => {
    if (typeof value === "string") return !verbatim && FORMULA.test(value) ? `'${value}` : value;
    return value === null ? "" : JSON.stringify(value);
  };
  // The lone cell of a row is quoted when empty, or the row would read as a blank line.
  const quotes = names.length === 1 && ((text: string) => text === "");
  const encode = (cells: string[][], start = "") =>
    new TextEncoder().encode(`${start}${Papa.unparse(cells, { quotes })}\r\n`);
  if (names.length === 0) return;
  yield encode([names.map(cell)], "\ufeff");
  for await (const rows of batchesOf(table)) {
    if (rows.length > 0) yield encode(rows.map((row) => names.map((name) => cell(getField(row, name)))));
  }
};
