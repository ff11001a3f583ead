import { MAX_FIELDS } from "../../../fields/infer.ts";
import { numberFrom, type Value } from "../../../fields/values.ts";
import { unreadable, type Source } from "../../contract.ts";
import type { Workbook } from "./workbook.ts";
import { RichText, walk, type Attributes } from "./xml.ts";

const DAY_MS = 86_400_000;

/** A row that has a value, counted from 1. An empty cell is a hole. */
export interface SheetRow {
  line: number;
  cells: Value[];
}

/** A date has no time zone in a spreadsheet, so its text has none. */
function dateText(days: number, epoch: number): Value {
  const text = new Date(Math.round((days + epoch) * DAY_MS)).toJSON() as string | null;
  const short = text?.replace(/(\.000)?Z$/, "");
  return (days >= 0 && days < 1 ? short?.replace(/.*T/, "") : short?.replace("T00:00:00", "")) ?? days;
}

function valueOf({ t: type = "n", s: style = "0" }: Attributes, text: string, book: Workbook): Value | undefined {
  if (type === "s") return book.stringAt(Number(text));
  if (type === "b") return text === "1" || text === "true";
  if (type !== "n") return text;
  const [number, look] = [Number(text), book.looks[Number(style)]];
  if (!Number.isFinite(number)) return undefined;
  if (look === "date") return dateText(number, book.epoch);
  if (look && /^\d+$/.test(text)) return text.padStart(look, "0");
  return /^-?[1-9]\d{15,}$/.test(text) ? numberFrom(text) : number;
}

function columnOf(place: string): number {
  let column = 0;
  for (let at = 0; place.charCodeAt(at) >= 65; at++) column = column * 26 + place.charCodeAt(at) - 64;
  return column - 1;
}

/** `unsettled` is told the place of each formula that has an error, or no saved result. */
export async function* rowsOfSheet(
  source: Source,
  book: Workbook,
  unsettled: (place: string) => void,
): AsyncGenerator<SheetRow[]> {
  const [rows, rich]: [SheetRow[], RichText] = [[], new RichText()];
  let row: SheetRow = { line: 0, cells: [] };
  let cell: Attributes = {};
  let [column, saved, formula] = [-1, "", false];

  function open(name: string, attributes: Attributes): void {
    if (name === "c") {
      cell = attributes;
      column = cell.r ? columnOf(cell.r) : column + 1;
      saved = "";
      formula = false;
    } else if (name === "row") {
      row = { line: Number(attributes.r) || row.line + 1, cells: [] };
      column = -1;
    } else rich.open(name);
  }

  function endCell(): void {
    const [text, place] = [rich.take(saved), cell.r ?? `row ${row.line}`];
    if (cell.t === "e" || (formula && text === "" && cell.t !== "str")) return unsettled(place);
    const value = text === "" ? "" : valueOf(cell, text, book);
    if (value === undefined || column < 0) throw unreadable(`The cell ${place} is damaged.`);
    if (value === "") return;
    if (column >= MAX_FIELDS)
      throw unreadable(`The cell ${place} lies past the last column that is read, number ${MAX_FIELDS}.`);
    row.cells[column] = value;
  }

  function close(name: string, text: string): void {
    if (name === "v") saved = text;
    else if (name === "c") endCell();
    else if (name === "f") formula = true;
    else if (name !== "row") rich.close(name, text);
    else if (row.cells.some((value) => typeof value !== "string" || value.trim() !== "")) rows.push(row);
  }

  const chunks = walk(source, { open, close });
  try {
    while (!(await chunks.next()).done) yield rows.splice(0);
  } finally {
    await chunks.return();
  }
}
