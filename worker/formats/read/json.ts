import { suggest } from "../../fields/suggest.ts";
import { isObject, parseJson, type Row } from "../../fields/values.ts";
import { unreadable, type Reader } from "../contract.ts";
import { textBlocks, type Block } from "../text.ts";
import { JsonSplitter, type Piece } from "./json-splitter.ts";
import { parseRow } from "./json-syntax.ts";

const rowsOf = (pieces: Piece[]): Row[] => pieces.map(({ text, line }) => parseRow(text, line, parseJson));

export async function* readValues(blocks: AsyncIterable<Block>, { settings: { path }, note }: Parameters<Reader>[1]) {
  const splitter = new JsonSplitter(path);
  let [count, first]: [number, Row | undefined] = [0, undefined];
  for await (const { text } of blocks) {
    const rows = rowsOf(splitter.push(text));
    first ??= rows[0];
    count += rows.length;
    yield { rows };
  }
  yield { rows: rowsOf(splitter.end()) };
  if (path !== undefined && count === 0 && !splitter.keys.includes(path)) {
    throw unreadable(`The outer object has no key \`${path}\`. ${suggest(path, splitter.keys).hint}`);
  }
  const [list] =
    Object.entries(count === 1 ? (first ?? {}) : {}).find(([, value]) => Array.isArray(value) && isObject(value[0])) ??
    [];
  if (list !== undefined && path === undefined)
    note(`The file is one object, so it is one row. For a row from each item of \`${list}\`, set \`path\` to ${list}.`);
}

/** A list of objects, or objects one after another, however they are laid out (F11). */
export const read: Reader = (source, reading) => readValues(textBlocks(source.chunks(), reading, false), reading);
