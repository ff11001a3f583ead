import type { Value } from "../../fields/values.ts";
import type { Reader } from "../contract.ts";
import { findLayout, noteTotal, rowMaker, SAMPLE_RECORDS } from "./table/layout.ts";
import { sheetOf, type Cell } from "./xlsx-sheets.ts";

const BATCH_ROWS = 500;

/** A date has no time zone in a spreadsheet, so its text has none. */
function valueOf(cell: Cell | undefined): Value {
  if (!(cell instanceof Date)) return cell ?? null;
  // The library rounds a fraction of a day down, which can leave 12:29:59.999 for 12:30.
  const date = cell.getUTCMilliseconds() === 999 ? new Date(cell.getTime() + 1) : cell;
  return (date.toJSON() as string | null)?.replace(/(T00:00:00)?(\.000)?Z$/, "").replace(/^1899-12-3\dT/, "") ?? null;
}

const cellText = (cell: Cell | undefined, value = valueOf(cell)): string =>
  typeof value === "string" ? value : value === null ? "" : JSON.stringify(value);

/** Cells keep the types that the workbook gives them, and a formula gives its saved result. */
export const read: Reader = async function* (source, reading) {
  const records = await sheetOf(await source.slice(0, source.size), reading);
  const sample = records
    .slice(0, SAMPLE_RECORDS + (reading.settings.skip ?? 0))
    .map((cells) => cells.map((cell) => cellText(cell)));
  const { start, names, header } = findLayout(sample, reading);
  const data = records
    .slice(start)
    .filter((cells) => cells.some((cell) => cell !== null && (typeof cell !== "string" || cell.trim() !== "")));
  const kept = names.keys().filter((i) => header[i]?.trim() || data.some((cells) => cells[i] !== null));
  const { columns, rowOf } = rowMaker<Cell>(names, [...kept], valueOf);
  for (const [i, name] of names.entries()) {
    const text = data.find((cells) => typeof cells[i] === "string")?.[i] as string | undefined;
    if (text !== undefined && data.some((cells) => typeof cells[i] === "number")) {
      reading.note(`\`${name}\` has both numbers and text, such as ${JSON.stringify(text.slice(0, 40))}.`);
    }
  }
  noteTotal(
    data.at(-1)?.map((cell) => cellText(cell)),
    reading,
  );
  yield { rows: [], columns };
  for (let at = 0; at < data.length; at += BATCH_ROWS)
    yield { rows: data.slice(at, at + BATCH_ROWS).map(rowOf), columns };
};
