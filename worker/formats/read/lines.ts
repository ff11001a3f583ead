import type { Reader } from "../contract.ts";
import { textBlocks } from "../text.ts";

/** A row `{text}` for each line that is not blank. */
export const read: Reader = async function* (source, reading) {
  for await (const block of textBlocks(source.chunks(), reading, true)) {
    const lines = block.text.split(/\r\n?|\n/).filter((line) => line.trim() !== "");
    yield { rows: lines.map((text) => ({ text })), columns: ["text"] };
  }
};
