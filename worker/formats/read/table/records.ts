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

/** Takes whole records off the front of some text. Unless it is the `last`, a record that is still open stays. */
function parse(text: string, line: number, { delimiter, quotes }: Dialect, last: boolean): Records & { rest: string } {
  const newline = text.includes("\n") ? "\n" : "\r";
  const cells: string[][] = [];
  let rest = last && text && !text.endsWith(newline) ? text + newline : text;
  for (;;) {
    let taken = 0;
    let stray: number | undefined;
    const parser: Papa.Parser = new Papa.Parser({
      delimiter,
      newline,
      fastMode: quotes ? undefined : true,
      step({ data, errors, meta }: Papa.ParseStepResult<string[][]>) {
        stray = errors[0]?.index;
        if (stray !== undefined) return parser.abort();
        const record = data[0] as string[];
        if (record.at(-1)?.endsWith("\r")) record.push((record.pop() as string).slice(0, -1));
        cells.push(record);
        taken = meta.cursor;
      },
    });
    const { errors } = parser.parse(rest, 0, true) as Papa.ParseResult<string[]>;
    stray ??= errors[0]?.index;
    if (stray === undefined && last && taken < rest.length) stray = (parser.parse(rest.slice(taken), 0, false), (stray as number | undefined) ?? 1) + taken;
    if (stray === undefined) return { cells, line, rest: rest.slice(taken) };

    // A cell such as `"Hi," she said` begins with a quote but is not quoted. It is quoted here, and read again.
    const [start, lineEnd] = [stray - 1, rest.indexOf(newline, stray)];
    if (lineEnd < 0) return { cells, line, rest: rest.slice(taken) };
    const after = rest.slice(start, lineEnd).replace(/\r$/, "");
    const cell = after.split(delimiter, 1)[0] as string;
    if (delimiter !== "\t" && !cell.includes('"', 1)) {
      throw unreadable(`Line ${lineOf({ cells, line }, cells.length)} has a quoted cell that is not closed properly. A quote within one is written "". ${NO_QUOTES}`);
    }
    rest = `${rest.slice(taken, start)}"${cell.replaceAll('"', '""')}"${rest.slice(start + cell.length)}`;
  }
}

/** In a TSV, a cell that holds whole lines is as likely to be two stray quotes as one quoted cell. */
function assertUnmerged(records: Records): void {
  const index = records.cells.findIndex((record) => record.some((cell) => cell.includes("\t") && cell.includes("\n")));
  if (index < 0) return;
  throw ambiguous(`Line ${lineOf(records, index)} opens a quote that takes in further lines and tabs. If that is meant, set \`quotes\` to true. ${NO_QUOTES}`);
}

export async function* recordsOf(blocks: AsyncIterable<Block>, dialect: Dialect, quotesStated: boolean): AsyncIterable<Records> {
  let [rest, line] = ["", 1];
  const take = (text: string, last: boolean): Records => {
    const records = parse(text, line, dialect, last);
    if (dialect.delimiter === "\t" && !quotesStated && text.includes('"')) assertUnmerged(records);
    line += countLines(text, text.length - records.rest.length);
    rest = records.rest;
    if (rest.length > MAX_ROW_BYTES) throw rowTooLarge(`The row on line ${line}`, "Is a quote not closed?");
    return records;
  };
  for await (const { text } of blocks) yield take(rest + text, false);
  if (rest) yield take(rest, true);
}
