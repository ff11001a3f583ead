import readWorkbook from "read-excel-file/universal";
import { suggest } from "../../fields/suggest.ts";
import { numberFrom, type Value } from "../../fields/values.ts";
import { textOf } from "../bytes.ts";
import { tooLarge, unreadable, type Reading } from "../contract.ts";
import { MAX_XLSX_CELLS, MAX_XLSX_ROWS, MAX_XLSX_XML_BYTES } from "../limits.ts";
import { officeXml } from "../office.ts";

export type Cell = Value | Date;

/** A cell that has content, with its column's letters and its row's number. */
const FILLED_CELL = /<(?:\w+:)?c r="([A-Z]+)(\d+)"[^<>/]*>/g;
const NO_RESULT = /<c r="(\w+)"[^<>]*(?: t="e"|><f>[^<]*<\/f>(?:<v ?\/>|<v><\/v>)?<\/c>)/;

/** Looks at a sheet before the library does, which fills in every cell up to the last, however far away that is. */
function survey(xml: string, { note }: Reading): void {
  let [rows, letters] = [0, ""];
  for (const [, column = "", row] of xml.matchAll(FILLED_CELL)) {
    rows = Math.max(rows, Number(row));
    if (column.length > letters.length || (column.length === letters.length && column > letters)) letters = column;
  }
  const columns = letters.split("").reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
  if (rows > MAX_XLSX_ROWS || rows * columns > MAX_XLSX_CELLS) {
    const most = `${MAX_XLSX_ROWS.toLocaleString("en")} rows or ${MAX_XLSX_CELLS.toLocaleString("en")} cells`;
    throw tooLarge(`A sheet reaches to ${letters}${rows}, past ${most}. Save it as CSV.`);
  }
  const place = NO_RESULT.exec(xml)?.[1];
  if (place) note(`Cells with an error or with no saved result, such as ${place}, are null.`);
}

const parseNumber = (digits: string) => (/^-?[1-9]\d{15,}$/.test(digits) ? numberFrom(digits) : Number(digits));

/** The cells of the sheet that was asked for, or else of the likeliest. */
export async function sheetOf(bytes: Uint8Array, reading: Reading): Promise<Cell[][]> {
  const check = (name: string, xml: Uint8Array) => name.includes("worksheets/") && survey(textOf(xml), reading);
  const sheets = await readWorkbook(officeXml(bytes, "XLSX", MAX_XLSX_XML_BYTES, check).buffer as ArrayBuffer, {
    trim: false,
    parseNumber,
  }).catch((error: Error) =>
    Promise.reject(unreadable(`This is not an Excel workbook, or it is damaged (${error.message}).`)),
  );
  const wanted = reading.settings.sheet;
  const namesOf = (some: typeof sheets) => some.map(({ sheet }) => sheet);
  if (wanted !== undefined) {
    const found = sheets.find(({ sheet }) => sheet === wanted);
    if (!found) throw unreadable(`There is no sheet \`${wanted}\`. ${suggest(wanted, namesOf(sheets)).hint}`);
    return found.data as Cell[][];
  }
  // The first that holds a table, which a cover sheet does not, or else the longest.
  const used = sheets.filter(({ data }) => data.length > 0);
  const chosen =
    used.find(({ data }) => data.length > 1 && (data[0]?.length ?? 0) > 1) ??
    used.toSorted((a, b) => b.data.length - a.data.length)[0];
  const others = namesOf(used.filter((sheet) => sheet !== chosen)).slice(0, 20);
  if (others.length > 0)
    reading.note(
      `Only the sheet \`${chosen?.sheet}\` was read. For another, set \`sheet\` to one of: ${others.join(", ")}.`,
    );
  return (chosen?.data ?? []) as Cell[][];
}
