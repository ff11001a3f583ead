import readWorkbook from "read-excel-file/universal";
import { suggest } from "../../fields/suggest.ts";
import { numberFrom, type Value } from "../../fields/values.ts";
import { textOf } from "../bytes.ts";
import { tooLarge, unreadable, type Reader, type Reading } from "../contract.ts";
import { MAX_XLSX_CELLS, MAX_XLSX_ROWS, MAX_XLSX_XML_BYTES } from "../limits.ts";
import { officeXml } from "../office.ts";
import { findLayout, rowMaker, SAMPLE_RECORDS } from "./table/layout.ts";

type Cell = Value | Date;

const BATCH_ROWS = 500;

/** A cell that has content, with its column's letters and its row's number. */
const FILLED_CELL = /<(?:\w+:)?c r="([A-Z]+)(\d+)"[^<>/]*>/g;

/** The library fills in every cell up to the last, so one stray value far away would take gigabytes. */
function assertCompact(name: string, xml: Uint8Array): void {
  if (!name.includes("worksheets/")) return;
  let [rows, letters] = [0, ""];
  for (const [, column = "", row] of textOf(xml).matchAll(FILLED_CELL)) {
    rows = Math.max(rows, Number(row));
    if (column.length > letters.length || (column.length === letters.length && column > letters)) letters = column;
  }
  const columns = letters.split("").reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
  if (rows > MAX_XLSX_ROWS || rows * columns > MAX_XLSX_CELLS) {
    const most = `${MAX_XLSX_ROWS.toLocaleString("en")} rows or ${MAX_XLSX_CELLS.toLocaleString("en")} cells`;
    throw tooLarge(`A sheet reaches to ${letters}${rows}, past ${most}. Save it as CSV.`);
  }
}

/** A date has no time zone in a spreadsheet, so its text has none. */
function valueOf(cell: Cell | undefined): Value {
  if (!(cell instanceof Date)) return cell ?? null;
  // The library rounds a fraction of a day down, which can leave 12:29:59.999 for 12:30.
  const date = cell.getUTCMilliseconds() === 999 ? new Date(cell.getTime() + 1) : cell;
  return (date.toJSON() as string | null)?.replace(/(T00:00:00)?(\.000)?Z$/, "").replace(/^1899-12-3\dT/, "") ?? null;
}

const cellText = (cell: Cell | undefined, value = valueOf(cell)): string =>
  typeof value === "string" ? value : value === null ? "" : JSON.stringify(value);

async function sheetOf(bytes: Uint8Array, { settings, note }: Reading): Promise<Cell[][]> {
  const parseNumber = (digits: string) => (/^-?[1-9]\d{15,}$/.test(digits) ? numberFrom(digits) : Number(digits));
  const sheets = await readWorkbook(officeXml(bytes, "XLSX", MAX_XLSX_XML_BYTES, assertCompact).buffer as ArrayBuffer, {
    trim: false,
    parseNumber,
  }).catch((error: Error) =>
    Promise.reject(unreadable(`This is not an Excel workbook, or it is damaged (${error.message}).`)),
  );
  const used = sheets.filter(({ data }) => data.length > 0);
  const chosen = settings.sheet === undefined ? used[0] : sheets.find(({ sheet }) => sheet === settings.sheet);
  if (!chosen && settings.sheet !== undefined) {
    throw unreadable(
      `There is no sheet \`${settings.sheet}\`. ${
        suggest(
          settings.sheet,
          sheets.map(({ sheet }) => sheet),
        ).hint
      }`,
    );
  }
  if (settings.sheet === undefined && used.length > 1) {
    note(
      `Only the sheet \`${chosen?.sheet}\` was read. For another, set \`sheet\` to one of: ${used
        .slice(1, 21)
        .map(({ sheet }) => sheet)
        .join(", ")}.`,
    );
  }
  return (chosen?.data ?? []) as Cell[][];
}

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
  yield { rows: [], columns };
  for (let at = 0; at < data.length; at += BATCH_ROWS)
    yield { rows: data.slice(at, at + BATCH_ROWS).map(rowOf), columns };
};
