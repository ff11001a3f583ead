import { isAscii, isUtf8 } from "node:buffer";
import { concat, textOf } from "./bytes.ts";
import { rowTooLarge, unreadable, type Chunks, type Reading } from "./contract.ts";
import { plainChunks } from "./gzip.ts";
import { MAX_ROW_BYTES } from "./limits.ts";

type TextReading = Pick<Reading, "settings" | "note">;

/** A stretch of a text file. `bytes` is the same in UTF-8, and `line` is the number of the line that it begins in. */
export interface Block {
  text: string;
  bytes: Uint8Array;
  line: number;
}

const [NEWLINE, RETURN] = [10, 13];

export function countLines(text: string, end = text.length): number {
  const mark = text.includes("\n") ? "\n" : "\r";
  let lines = 0;
  for (let at = text.indexOf(mark); at >= 0 && at < end; at = text.indexOf(mark, at + 1)) lines++;
  return lines;
}

/** A stray NUL is not enough: fixed-width exports leave them. */
// oxlint-disable-next-line no-control-regex
export const isBinary = (text: string): boolean => /[\x01-\x08].*\0|\0.*[\x01-\x08]/s.test(text.slice(0, 500));

/** Where the last character begins, if the bytes are UTF-8. */
const lastCharacter = (bytes: Uint8Array): number => bytes.findLastIndex((byte) => (byte & 0xc0) !== 0x80);

async function encodingOf(chunk: Uint8Array, { note }: TextReading): Promise<string> {
  const whole = isUtf8(chunk) || (chunk.length % 1024 === 0 && isUtf8(chunk.subarray(0, lastCharacter(chunk))));
  if (whole && !chunk.subarray(0, 2).includes(0)) return "utf-8";
  const encoding = (await import("./encoding.ts")).detectEncoding(chunk);
  if (!encoding.startsWith("utf-")) note(`Read as ${encoding}. If letters look wrong, set \`encoding\`.`);
  return encoding;
}

function decoderFor(encoding: string): TextDecoder {
  try {
    return new TextDecoder(encoding, { fatal: true, ignoreBOM: false });
  } catch {
    throw unreadable(`The encoding ${encoding} is not supported. Save the file as UTF-8.`);
  }
}

/** The encoding is settled by the first chunk that is more than ASCII. */
async function* toUtf8(chunks: Chunks, reading: TextReading): Chunks {
  let decoder = reading.settings.encoding ? decoderFor(reading.settings.encoding) : undefined;
  const recode = (chunk?: Uint8Array) => {
    try {
      return new TextEncoder().encode(decoder?.decode(chunk, { stream: Boolean(chunk) }));
    } catch {
      throw unreadable(`It is not valid ${decoder?.encoding}. Set \`encoding\`, or save the file as UTF-8.`);
    }
  };
  for await (const chunk of chunks) {
    if (!decoder && (!isAscii(chunk) || chunk.subarray(0, 2).includes(0))) {
      decoder = decoderFor(await encodingOf(chunk, reading));
    }
    yield decoder && decoder.encoding !== "utf-8" ? recode(chunk) : chunk;
  }
  if (decoder && decoder.encoding !== "utf-8") yield recode();
}

function blockOf(bytes: Uint8Array, line: number): Block {
  const text = textOf(bytes);
  if (!isUtf8(bytes)) {
    const place = line + countLines(text, text.indexOf("\ufffd"));
    throw unreadable(`Line ${place} is not valid UTF-8. Set \`encoding\`, or save the file as UTF-8.`);
  }
  return text.startsWith("\ufeff") && line === 1
    ? { text: text.slice(1), bytes: bytes.subarray(3), line }
    : { text, bytes, line };
}

/** A file's text in blocks that end where a line ends. Unless `wholeLines`, a very long line is cut. */
export async function* textBlocks(raw: Chunks, reading: TextReading, wholeLines: boolean): AsyncIterable<Block> {
  let held: Uint8Array[] = [];
  let heldBytes = 0;
  let line = 1;
  for await (const chunk of toUtf8(plainChunks(raw), reading)) {
    let end = chunk.lastIndexOf(NEWLINE) + 1 || chunk.subarray(0, -1).lastIndexOf(RETURN) + 1;
    if (end === 0 && !wholeLines) end = Math.max(lastCharacter(chunk), 0);
    if (end > 0) {
      const block = blockOf(concat([...held, chunk.subarray(0, end)]), line);
      yield block;
      line += countLines(block.text);
      [held, heldBytes] = [[], 0];
    }
    if (end < chunk.length) held.push(chunk.subarray(end));
    if ((heldBytes += chunk.length - end) > MAX_ROW_BYTES) throw rowTooLarge(`Line ${line}`);
  }
  if (held.length > 0) yield blockOf(concat(held), line);
}
