import { MAX_FIELDS } from "../../../fields/infer.ts";
import type { Row, Value } from "../../../fields/values.ts";
import { ambiguous, unreadable, type Batch, type Reading } from "../../contract.ts";
import { columnNames, guessHeader } from "./header.ts";

/** How many records the layout is worked out from. */
export const SAMPLE_RECORDS = 100;
const MOST_TITLES = 20;
const BATCH_CELLS = 50_000;

export interface Layout {
  /** The index of the first record that is data. */
  start: number;
  names: string[];
  /** The header's own cells, or none. */
  header: string[];
}

export const isBlank = (cells: string[]): boolean => cells.every((cell) => cell.trim() === "");

const filled = (cells: string[]) => cells.filter((cell) => cell.trim() !== "").length;

const quoted = (cells: string[]) => JSON.stringify(cells.filter(Boolean).join(" ").slice(0, 60));

/** The commonest of some numbers, or the larger of two that are as common. */
export function commonest(numbers: number[]): { value: number; count: number } {
  const counts = Array.from(Map.groupBy(numbers, Number), ([value, { length }]) => ({ value, count: length }));
  return counts.toSorted((a, b) => b.count - a.count || b.value - a.value)[0] ?? { value: 0, count: 0 };
}

/** The index of the table's first record, below any title. */
function findTop(records: string[][], { settings, note }: Reading): number {
  const first = records.findIndex((cells, i) => i >= (settings.skip ?? 0) && !isBlank(cells));
  if (first < 0 || settings.skip !== undefined || settings.header === false) return first;
  const width = commonest(records.filter((cells) => !isBlank(cells)).map(({ length }) => length)).value;
  const isTitle = (cells: string[]) =>
    isBlank(cells) ||
    cells[0]?.startsWith("# ") ||
    (filled(cells) === 1 && cells[0] !== "") ||
    filled(cells) < Math.min(3, width - 1) ||
    cells.length < width;
  const top = records.findIndex((cells) => !isTitle(cells));
  if (width < 2 || top <= first || top > MOST_TITLES) return first;

  const [title = [], header = []] = [records[first], records[top]];
  const guess = guessHeader(header, records.slice(top + 1));
  const alone = filled(title) === 1 && (title.length > 2 || /\S\s+\S/.test(title[0] ?? ""));
  const apart = alone || isBlank(records[top - 1] ?? []);
  if (guess === "header" || (guess === "likely" && apart)) {
    note(
      `The lines above line ${top + 1}, from ${quoted(title)} on, were taken for a title. To keep them, set \`skip\` to 0.`,
    );
    return top;
  }
  if (title.length >= width || filled(title) > 1) return first;
  const advice = `If it is a title, set \`skip\` to ${top}. If it names the only column, set \`delimiter\` to a character that the file does not have.`;
  throw ambiguous(`Line ${first + 1}, ${quoted(title)}, has one cell, but the lines below it have ${width}. ${advice}`);
}

/** Finds the title, the header and the names of the columns in a table's first records, blank ones included. */
export function findLayout(records: string[][], reading: Reading): Layout {
  const { settings, note } = reading;
  const top = findTop(records, reading);
  const first = records[top];
  if (!first) return { start: records.length, names: settings.columns ?? [], header: [] };
  if (first.length > MAX_FIELDS)
    throw unreadable(`Line ${top + 1} has ${first.length} cells, and the most is ${MAX_FIELDS}.`);
  const below = records.slice(top + 1).filter((cells) => cells.join() !== first.join());
  const sameAsGiven = settings.columns && settings.columns.join() === first.join();
  const given = settings.header ?? sameAsGiven;
  const guess = given === undefined ? guessHeader(first, below) : undefined;
  if (guess === "data") {
    note(
      "The first line looks like data, so it is kept as a row. Name the columns with `columns`, or set `header` to true.",
    );
  } else if (guess === "likely") {
    note(`The first line, ${quoted(first)}, was taken for the header. If it is a row, set \`header\` to false.`);
  }
  const header = (given ?? guess !== "data") ? first : [];
  if (settings.columns && (settings.columns.length > first.length || settings.columns.length < filled(first))) {
    throw unreadable(
      `\`columns\` has ${settings.columns.length} names, but line ${top + 1} has ${first.length} cells.`,
    );
  }
  return {
    start: top + (header.length > 0 ? 1 : 0),
    names: columnNames(settings.columns ?? header, first.length),
    header: settings.columns ?? header,
  };
}

/** A last row that sums up the others is kept, since it may be data after all. */
export function noteTotal(last: string[] | undefined, { note }: Reading): void {
  const label = last?.find((cell) => cell.trim() !== "") ?? "";
  if (/^\s*((grand )?totals?|sum|合计|总计):?\s*$/i.test(label))
    note(`The last row, ${quoted([label])}, looks like a total. It is kept as a row.`);
}

/** Makes rows of records, from the columns at these indexes. */
export function rowMaker<Cell>(
  names: string[],
  kept: number[],
  valueOf: (cell: Cell | undefined, index: number) => Value,
) {
  const columns = kept.map((index) => names[index] ?? "");
  // Copying it gives each row every field as its own, so that setting `__proto__` sets that field.
  const blank: Row = Object.fromEntries(columns.map((name) => [name, null]));
  const rowOf = (cells: Cell[]): Row => {
    const row = { ...blank };
    for (const index of kept) row[names[index] as string] = valueOf(cells[index], index);
    return row;
  };
  return { columns, rowOf };
}

/** Short records under a wide header take far more room as rows than they did in the file. */
export function* inBatches<Item>(records: Item[], rowOf: (record: Item) => Row, columns: string[]): Iterable<Batch> {
  const most = Math.ceil(BATCH_CELLS / (columns.length + 1));
  for (let at = 0; at < records.length; at += most) yield { rows: records.slice(at, at + most).map(rowOf), columns };
}
