import { suggest } from "../../fields/suggest.ts";
import { peek } from "../bytes.ts";
import { unreadable, type Reader, type Reading, type Source } from "../contract.ts";
import { isBinary, textBlocks } from "../text.ts";
import { chooseNotations, ColumnType, staysText } from "./table/column-types.ts";
import { findDialect, SEP_LINE } from "./table/dialect.ts";
import { findLayout, inBatches, isBlank, noteTotal, rowMaker, SAMPLE_RECORDS } from "./table/layout.ts";
import { CONVERT } from "./table/numbers.ts";
import { lineOf, recordsOf, type Records } from "./table/records.ts";

/** Cells that are missing become nulls, which could make a small file fill the storage. */
const [MOST_GAPS, GAPS_A_CELL] = [1_000_000, 20];

/** Where records are long, fewer make the sample. */
const SAMPLE_CHARS = 2_000_000;

/** Joins the first batches until there are enough records to work out the layout from. */
async function* withSample(batches: AsyncIterable<Records>, wanted: number): AsyncIterable<Records> {
  let head: Records | undefined = { cells: [], line: 1 };
  let chars = 0;
  for await (const records of batches) {
    if (!head) {
      yield records;
      continue;
    }
    head.cells = head.cells.concat(records.cells);
    for (const cells of records.cells) for (const cell of cells) chars += cell.length + 1;
    if (head.cells.length < (chars < SAMPLE_CHARS ? wanted : 2)) continue;
    yield head;
    head = undefined;
  }
  if (head) yield head;
}

/** Starts a pass over the file. It gives the records that are data, each no longer than the header. */
async function open(source: Source, reading: Reading, usual: string) {
  const { settings, note } = reading;
  const [{ text = "" } = {}, blocks] = await peek(textBlocks(source.chunks(), reading, true));
  if (isBinary(text)) throw unreadable("This is not a text file. Is its name right?");
  const dialect = findDialect(text, usual, reading);
  const wanted = SAMPLE_RECORDS + (settings.skip ?? 0);
  const [head, batches] = await peek(withSample(recordsOf(blocks, dialect, settings.quotes !== undefined), wanted));
  const sample = head?.cells.slice(0, wanted) ?? [];
  const { start, names, header } = findLayout(SEP_LINE.test(text) ? sample.with(0, []) : sample, reading);

  async function* data(): AsyncIterable<string[][]> {
    const once = new Set<string>();
    let [gaps, above] = [0, start];
    for await (const records of batches) {
      const noteOnce = (i: number, message: string) =>
        once.has(message) || (once.add(message), note(`Line ${lineOf(records, i)} ${message}`));
      yield records.cells.filter((cells, i) => {
        if (i < above || isBlank(cells) || (cells.length === 1 && names.length > 1 && cells[0] === "```")) return false;
        if (cells.length > names.length && !isBlank(cells.slice(names.length))) {
          const advice = `Put quotes round any cell that holds ${JSON.stringify(dialect.delimiter)}, or set \`delimiter\` or \`skip\`.`;
          throw unreadable(
            `Line ${lineOf(records, i)} has ${cells.length} cells, but the table has ${names.length} columns. ${advice}`,
          );
        }
        if ((gaps += names.length - cells.length * GAPS_A_CELL) > MOST_GAPS) {
          throw unreadable(
            `Most lines have far fewer cells than the ${names.length} of the first. Set \`delimiter\` or \`skip\`.`,
          );
        }
        if (cells.length < names.length && header[cells.length] !== "")
          noteOnce(i, "is the first with too few cells. Those that are missing are null.");
        if (header.length < 2 || !header.every((cell, at) => cell === cells[at]?.replace(/^\ufeff/, ""))) return true;
        noteOnce(i, "repeats the header. Such lines were left out.");
        return false;
      });
      above = 0;
    }
  }
  return { delimiter: dialect.delimiter, names, header, data: data() };
}

/** Reads the file twice, since a column is a number only if every one of its cells is. */
const reader = (usual: string): Reader =>
  async function* (source, reading) {
    const { delimiter, names, header, data } = await open(source, reading, usual);
    const unknown = reading.settings.text?.find((name) => name !== "*" && !names.includes(name));
    if (unknown !== undefined)
      throw unreadable(`\`text\` names \`${unknown}\`, which is not a column. ${suggest(unknown, names).hint}`);
    const types = names.map(() => new ColumnType());
    let last: string[] | undefined;
    for await (const records of data) {
      last = records.at(-1) ?? last;
      for (const cells of records) for (let i = 0; i < cells.length; i++) types[i]?.see(cells[i] as string);
      yield { rows: [] };
    }
    noteTotal(last, reading);

    const converters = chooseNotations(types, names, delimiter, reading).map(
      (notation) => notation && CONVERT[notation],
    );
    // A column with no name and no values is what a delimiter at the end of each line leaves.
    const kept = names.keys().filter((i) => header[i]?.trim() || !types[i]?.empty);
    const asText = names.map((name) => staysText(name, reading));
    const padded = header.length > 1 && header.slice(1).every((cell) => cell.startsWith(" "));
    const { columns, rowOf } = rowMaker<string>(names, [...kept], (cell = "", i) => {
      if (asText[i]) return cell;
      const convert = converters[i];
      const text = convert || padded ? cell.trim() : cell;
      return text === "" ? null : convert ? convert(text) : text;
    });
    yield { rows: [], columns };
    for await (const records of (await open(source, reading, usual)).data) yield* inBatches(records, rowOf, columns);
  };

export const readCsv = reader(",");
export const readTsv = reader("\t");
