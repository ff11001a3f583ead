import Papa from "papaparse";
import { ambiguous, rowTooLarge, unreadable } from "../../contract.ts";
import { MAX_ROW_BYTES } from "../../limits.ts";
import { countLines, type Block } from "../../text.ts";
import type { Dialect } from "./dialect.ts";

/** The cells of some lines, blank ones included. `line` is that of the first. */
export interface Records {
  cells: string[][];
  line: number;
}

export const lineOf = ({ cells, line }: Records, index: number): number =>
  cells.slice(0, index).reduce((sum, record) => sum + 1 + countLines(record.join()), line);

const NO_QUOTES = 'If `"` is a character like any other in this file, set `quotes` to false.';

const MOST_STRAYS = 100;
const MOST_DELIMITERS = 1_000_000;

/**
 * Adds whole records from the front of the text, and says how much of it they took. `stray` is the place of the
 * quote that stopped it: one that opens a cell and is closed wrongly or, if the text is the `last`, never.
 */
function scan(
  text: string,
  cells: string[][],
  config: Papa.ParseConfig,
  last: boolean,
): { taken: number; stray?: number } {
  const run = (part: string, whole = false) =>
    new Papa.Parser(config).parse(part, 0, !whole) as Papa.ParseResult<string[]>;
  let result = run(text);
  let fault = result.errors[0];
  if (fault) result = run(text.slice(0, (fault.index ?? 1) - 1));
  const taken = result.meta.cursor;
  for (const record of result.data) {
    if (record[record.length - 1]?.endsWith("\r")) record.push((record.pop() as string).slice(0, -1));
    cells.push(record);
  }
  if (fault || !last || taken === text.length) return { taken, stray: fault && (fault.index ?? 1) - 1 };
  [fault] = run(text.slice(taken), true).errors;
  return { taken, stray: taken + (fault?.index ?? 1) - 1 };
}

/** Takes whole records off the front of some text. Unless it is the `last`, a record that is still open stays. */
function parse(given: string, line: number, { delimiter, quotes }: Dialect, last: boolean): Records & { rest: string } {
  const newline = given.includes("\n") ? "\n" : "\r";
  const text = given.endsWith(newline) ? given : given + newline;
  const cells: string[][] = [];
  const refuse = (why: string) => unreadable(`Line ${lineOf({ cells, line }, cells.length)} ${why}`);
  if (text.length > MOST_DELIMITERS && text.split(delimiter, MOST_DELIMITERS).length === MOST_DELIMITERS)
    throw refuse("has too many cells, or a quote that is not closed.");

  // The library looks far ahead for the partner of a stray quote, so after one it is given little text at a time.
  let [rest, at, reach, strays] = ["", 0, text.length, 0];
  for (;;) {
    const end = reach === 0 ? at : text.indexOf(newline, at + reach) + 1 || text.length;
    [rest, at] = [rest + text.slice(at, end), end];
    const { taken, stray } = scan(
      rest,
      cells,
      { delimiter, newline, fastMode: quotes ? undefined : true },
      last && at === text.length,
    );
    if (stray === undefined) {
      [rest, reach] = [rest.slice(taken), Math.max(2 * reach, 1)];
      if (at === text.length) return { cells, line, rest };
      continue;
    }
    // A cell such as `"Hi," she said` begins with a quote but is not quoted. It is quoted here, and read again.
    const lineEnd = rest.indexOf(newline, stray) + 1;
    const cell = rest
      .slice(stray, lineEnd - 1)
      .replace(/\r$/, "")
      .split(delimiter, 1)[0] as string;
    strays = taken > 0 || reach > 0 ? 1 : strays + 1;
    if ((delimiter !== "\t" && !cell.includes('"', 1)) || strays > MOST_STRAYS) {
      throw refuse(`has a quoted cell that is not closed properly. A quote within one is written "". ${NO_QUOTES}`);
    }
    [at, reach] = [at - (rest.length - lineEnd), 0];
    rest = `${rest.slice(taken, stray)}"${cell.replaceAll('"', '""')}"${rest.slice(stray + cell.length, lineEnd)}`;
  }
}

/** In a TSV, a cell that holds whole lines is as likely to be two stray quotes as one quoted cell. */
function assertUnmerged(records: Records): void {
  const index = records.cells.findIndex((record) => record.some((cell) => cell.includes("\t") && cell.includes("\n")));
  if (index < 0) return;
  throw ambiguous(
    `Line ${lineOf(records, index)} opens a quote that takes in further lines and tabs. If that is meant, set \`quotes\` to true. ${NO_QUOTES}`,
  );
}

export async function* recordsOf(
  blocks: AsyncIterable<Block>,
  dialect: Dialect,
  quotesStated: boolean,
): AsyncIterable<Records> {
  let [rest, line] = ["", 1];
  const take = (text: string, last: boolean): Records => {
    const records = parse(text, line, dialect, last);
    if (dialect.delimiter === "\t" && !quotesStated && text.includes('"')) assertUnmerged(records);
    line += countLines(text) - countLines(records.rest);
    rest = records.rest;
    if (rest.length > MAX_ROW_BYTES) throw rowTooLarge(`The row on line ${line}`, "Is a quote not closed?");
    return records;
  };
  for await (const { text } of blocks) {
    // Only the file's last block can end within a line.
    if (/[\r\n]/.test(text.slice(-1))) yield take(rest + text, false);
    else rest += text;
  }
  if (rest) yield take(rest, true);
}
