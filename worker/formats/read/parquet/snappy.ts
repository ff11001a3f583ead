import { readVarInt } from "hyparquet/src/thrift.js";
import type { Chunks } from "../../contract.ts";
import { KIB } from "../../limits.ts";
import type { Hold } from "./allowance.ts";
import { cutShort, PIECE_BYTES, readerOf, type Cursor } from "./cursor.ts";

/** How far back the copies of nearly all compressors reach. The format allows any distance. */
const USUAL_REACH = 64 * KIB;
const LONGEST_TAG = 5;
const LONGEST_COPY = 64;

/** The end of the output so far. */
class Window {
  readonly bytes: Uint8Array;
  end = 0;
  /** What is still to come of a literal. */
  literal = 0;

  constructor(size: number) {
    this.bytes = new Uint8Array(size);
  }

  /** Decodes until the input is at `stop` or the output at `full`. False if a copy begins before the window. */
  decode(input: Cursor, stop: number, full: number): boolean {
    const [from, to] = [input.bytes, this.bytes];
    let { at } = input;
    let { end, literal } = this;
    while (at < stop && end < full) {
      if (literal === 0) {
        const tag = from[at++] as number;
        const kind = tag & 3;
        let length = (tag >> 2) + 1;
        let number = 0;
        if (kind === 2) {
          number = (from[at] as number) | ((from[at + 1] as number) << 8);
          at += 2;
        } else if (kind === 1) {
          number = ((tag >> 5) << 8) | (from[at++] as number);
          length = ((tag >> 2) & 7) + 4;
        } else {
          const width = kind === 3 ? 4 : length - 60;
          for (let i = 0; i < width; i++) number += (from[at++] as number) * 256 ** i;
          if (kind === 0 && width > 0) length = number + 1;
        }
        if (at > from.length) throw cutShort();
        if (kind > 0) {
          if (number === 0 || number > end) return false;
          for (const last = end + length; end < last; end++) to[end] = to[end - number] as number;
          continue;
        }
        literal = length;
      }
      const length = Math.min(literal, from.length - at, full - end);
      if (length < 64) for (let i = 0; i < length; i++) to[end + i] = from[at + i] as number;
      else to.set(from.subarray(at, at + length), end);
      at += length;
      end += length;
      literal -= length;
    }
    [input.at, this.end, this.literal] = [at, end, literal];
    return true;
  }
}

/**
 * Raw Snappy as a stream, which no library offers. Each chunk is good until the next is asked for. If a copy reaches
 * further than usual, it starts again with the whole page as its window, and goes on from the `given` bytes.
 */
export async function* unsnap(open: () => Cursor, size: number, hold: Hold, reach = USUAL_REACH, given = 0): Chunks {
  const input = open();
  const preamble = readerOf(await input.fill(LONGEST_TAG));
  if (readVarInt(preamble) !== size) throw new Error("a page is not of the size that it declares");
  input.at += preamble.offset;
  const full = Math.min(reach + 2 * PIECE_BYTES, size + 1);
  hold("compression window", full);
  const window = new Window(full + LONGEST_COPY);
  for (let dropped = 0; input.left > 0;) {
    const { length } = await input.fill(LONGEST_TAG);
    if (!window.decode(input, input.bytes.length - (length < input.left ? LONGEST_TAG - 1 : 0), full)) {
      if (dropped === 0) throw new Error("a Snappy copy has nothing to copy");
      return yield* unsnap(open, size, hold, size, given);
    }
    yield window.bytes.subarray(given - dropped, window.end);
    given = Math.max(given, dropped + window.end);
    if (given > size) throw new Error("a page is longer than it declares");
    if (window.end < full) continue;
    window.bytes.copyWithin(0, window.end - reach, window.end);
    dropped += window.end - reach;
    window.end = reach;
  }
  if (window.literal > 0) throw cutShort();
}
