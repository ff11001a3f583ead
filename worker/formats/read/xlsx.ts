import { suggest } from "../../fields/suggest.ts";
import type { Row, Value } from "../../fields/values.ts";
import { unreadable, type Reader, type Reading } from "../contract.ts";
import { columnNames } from "./table/header.ts";
import { findLayout, inBatches, noteTotal, rowMaker, SAMPLE_RECORDS } from "./table/layout.ts";
import { rowsOfSheet, type SheetRow } from "./xlsx/sheet.ts";
import { openWorkbook, type Workbook } from "./xlsx/workbook.ts";

/** Blank rows below this line are not counted out, so a table that starts lower has no `skip`. */
const MOST_BLANK_LINES = 2000;

const texts = (cells: Value[], length = cells.length): string[] =>
  Array.from({ length }, (_, i) => (typeof cells[i] === "string" ? cells[i] : (JSON.stringify(cells[i]) ?? "")));

const widthOf = (rows: SheetRow[]) => Math.max(0, ...rows.map(({ cells }) => cells.length));

async function headOf(sheet: Workbook["sheets"][number], book: Workbook, wanted: number) {
  let head: SheetRow[] = [];
  for await (const rows of rowsOfSheet(sheet.open(), book, () => {}))
    if ((head = head.concat(rows)).length >= wanted) break;
  return { ...sheet, head: head.slice(0, wanted) };
}

/** The sheet that was asked for, or else the first that holds a table, which a cover sheet does not. */
async function chooseSheet(book: Workbook, { settings, note }: Reading) {
  const names = book.sheets.map(({ name }) => name);
  const candidates = book.sheets.filter(({ name, hidden }) =>
    settings.sheet === undefined ? !hidden : name === settings.sheet,
  );
  let chosen: Awaited<ReturnType<typeof headOf>> | undefined;
  for (const candidate of candidates) {
    const sheet = await headOf(candidate, book, SAMPLE_RECORDS + (settings.skip ?? 0));
    const isTable = sheet.head.length > 1 && (widthOf(sheet.head) > 1 || sheet.head.length > 20);
    if (isTable || !chosen || sheet.head.length > chosen.head.length) chosen = sheet;
    if (isTable) break;
  }
  if (!chosen) throw unreadable(`There is no such sheet. ${suggest(settings.sheet ?? "", names).hint}`);
  const others = names.filter((name) => name !== chosen.name).slice(0, 20);
  if (settings.sheet === undefined && others.length > 0) {
    note(`Only the sheet \`${chosen.name}\` was read. For another, set \`sheet\` to one of: ${others.join(", ")}.`);
  }
  return chosen;
}

/** Cells keep the types that the workbook gives them, and a formula gives its saved result. */
export const read: Reader = async function* (source, reading) {
  const book = await openWorkbook(source);
  const { head, open } = await chooseSheet(book, reading);
  const [records, lines, width]: [string[][], number[], number] = [[], [], widthOf(head)];
  for (const { line, cells } of head) {
    while (records.length < Math.min(line, MOST_BLANK_LINES) - 1) records.push([]);
    lines[records.push(texts(cells, width)) - 1] = line;
  }
  const { start, names, header } = findLayout(records, reading);
  const firstLine = lines.slice(start).find(Boolean) ?? (head.at(-1)?.line ?? 0) + 1;
  const kept = [...names.keys()].filter(
    (i) => header[i]?.trim() || head.some(({ line, cells }) => line >= firstLine && i in cells),
  );
  const { columns, rowOf } = rowMaker<Value>(names, kept, (cell) => cell ?? null);

  const known = new Set(kept);
  const seen = names.map(() => ({ number: false, text: "" }));
  const toRow = ({ cells }: SheetRow): Row => {
    const row = rowOf(cells);
    cells.forEach((cell, i) => {
      if (!known.has(i)) row[(names[i] ??= columnNames(names, i + 1)[i] as string)] = cell;
      const column = (seen[i] ??= { number: false, text: "" });
      if (typeof cell === "string") column.text ||= cell.slice(0, 40);
      else column.number ||= typeof cell === "number";
    });
    return row;
  };

  yield { rows: [], columns };
  let [unsettled, last]: [string | undefined, SheetRow | undefined] = [undefined, undefined];
  for await (const rows of rowsOfSheet(open(), book, (place) => (unsettled ??= place))) {
    last = rows.at(-1) ?? last;
    yield* inBatches(
      rows.filter(({ line }) => line >= firstLine),
      toRow,
      columns,
    );
  }
  if (unsettled) reading.note(`Cells with an error or with no saved result, such as ${unsettled}, are null.`);
  seen.forEach(
    ({ number, text }, i) =>
      number && text && reading.note(`\`${names[i]}\` has both numbers and text, such as ${JSON.stringify(text)}.`),
  );
  noteTotal(last && texts(last.cells), reading);
};
