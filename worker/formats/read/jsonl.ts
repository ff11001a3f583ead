import type { Row } from "../../fields/values.ts";
import { peek } from "../bytes.ts";
import type { Batch, Reader, Reading, Source } from "../contract.ts";
import { textBlocks, type Block } from "../text.ts";
import { parseRow } from "./json-syntax.ts";
import { readValues } from "./json.ts";

/** A list, or an object that is spread over lines. */
const LAID_OUT = /^\s*(?:\[\s*\{|\{[ \t]*[\r\n])/;

/** A block that needs no tidying is stored as the bytes that it came in. */
function batchOf(block: Block): Batch {
  const lines = block.text.split(block.text.includes("\n") ? "\n" : "\r");
  const rows: Row[] = [];
  const kept: string[] = [];
  let [at, length] = [0, 0];
  const place = () => block.line + at;
  for (; at < lines.length; at++) {
    const line = lines[at]?.trim();
    if (!line) continue;
    rows.push(parseRow(line, place, JSON.parse));
    kept.push(line);
    length += line.length + 1;
  }
  if (length === block.text.length && lines.length === kept.length + 1 && block.text.endsWith("\n"))
    return { rows, lines: block };
  const text = kept.map((line) => `${line}\n`).join("");
  return { rows, lines: { text, bytes: new TextEncoder().encode(text) } };
}

/** Apart from the reader, which would hold on to the first block, however long, to the end. */
async function open(source: Source, reading: Reading) {
  const [first, blocks] = await peek(textBlocks(source.chunks(), reading, true));
  return { blocks, laidOut: LAID_OUT.test(first?.text ?? "") };
}

export const read: Reader = async function* (source, reading) {
  const { blocks, laidOut } = await open(source, reading);
  if (laidOut) yield* readValues(blocks, reading);
  else for await (const block of blocks) yield batchOf(block);
};
