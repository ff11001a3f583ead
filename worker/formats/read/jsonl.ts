import type { Row, Value } from "../../fields/values.ts";
import type { Batch, Reader } from "../contract.ts";
import { textBlocks, type Block } from "../text.ts";
import { asRow, brokenJson } from "./json-syntax.ts";

/** A block that needs no tidying is stored as the bytes that it came in. */
function batchOf(block: Block): Batch {
  const lines = block.text.split(block.text.includes("\n") ? "\n" : "\r");
  const rows: Row[] = [];
  const kept: string[] = [];
  let length = 0;
  for (let i = 0; i < lines.length; i++) {
    const line = lines[i]?.trim();
    if (!line) continue;
    try {
      rows.push(asRow(JSON.parse(line) as Value, block.line + i));
    } catch (error) {
      throw brokenJson(error, line, block.line + i);
    }
    kept.push(line);
    length += line.length + 1;
  }
  if (length === block.text.length && block.text.endsWith("\n")) return { rows, lines: block };
  const text = kept.map((line) => `${line}\n`).join("");
  return { rows, lines: { text, bytes: new TextEncoder().encode(text) } };
}

export const read: Reader = async function* (source, reading) {
  for await (const block of textBlocks(source.chunks(), reading, true)) yield batchOf(block);
};
