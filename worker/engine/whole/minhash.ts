import { mix, paddedBytes } from "../../fields/hash.ts";
import { hasUnspacedScript, splitWords } from "../../fields/words.ts";

const SHINGLE = 5;

/** Two 32-bit hashes for each word of the last text, and then for each of its shingles. */
let lanes = new Int32Array(0);

const WIDE_SPACES = /[^\S\0- ]/g;

function hashWords(text: string): number {
  const spaced = hasUnspacedScript(text) ? splitWords(text).join(" ") : text.replace(WIDE_SPACES, " ");
  const { bytes, length } = paddedBytes(spaced.toLowerCase());
  const needed = Math.max(length + 4, 2 ** 16);
  if (lanes.length !== needed) lanes = new Int32Array(needed);
  const into = lanes;
  let filled = 0;
  for (let at = 0; at < length; at++) {
    let byte = bytes[at]!;
    if (byte <= 32) continue;
    let a = 0x7f4a7c15;
    let b = 0;
    for (; byte > 32; byte = bytes[++at]!) {
      a = Math.imul(a ^ byte, 0x01000193);
      b = Math.imul((b << 13) | (b >>> 19), 0x5bd1e995) ^ byte;
    }
    into[filled++] = a;
    into[filled++] = b;
  }
  return filled / 2;
}

/** Leaves the hashes of the text's word 5-grams in `lanes`, and counts them. A shorter text is one shingle (X2). */
function hashShingles(text: string): number {
  const words = hashWords(text);
  const count = Math.max(words - SHINGLE + 1, 1);
  const width = Math.min(words, SHINGLE);
  const hashes = lanes;
  for (let at = 0; at < 2 * count; at += 2) {
    let a = width;
    let b = width;
    for (let word = at; word < at + 2 * width; word += 2) {
      a = Math.imul(a ^ (a >>> 15) ^ hashes[word]!, 0x2c1b3c6d);
      b = Math.imul(b ^ (b >>> 13) ^ hashes[word + 1]!, 0x297a2d39);
    }
    hashes[at] = a;
    hashes[at + 1] = b;
  }
  return count;
}

/** The text's distinct shingles as 53-bit numbers, in order. */
export function shinglesOf(text: string): Float64Array {
  const all = new Float64Array(hashShingles(text));
  for (let at = 0; at < all.length; at++) all[at] = (lanes[2 * at]! >>> 0) * 2 ** 21 + (lanes[2 * at + 1]! >>> 11);
  all.sort();
  let length = 1;
  for (let at = 1; at < all.length; at++) if (all[at] !== all[length - 1]) all[length++] = all[at]!;
  return all.subarray(0, length);
}

export function jaccard(a: Float64Array, b: Float64Array): number {
  let shared = 0;
  for (let i = 0, j = 0; i < a.length && j < b.length;) {
    const gap = a[i]! - b[j]!;
    if (gap === 0) shared++;
    if (gap <= 0) i++;
    if (gap >= 0) j++;
  }
  return shared / (a.length + b.length - shared);
}

const MISSED = 0.004;
const MAX_ROUNDS = 1023;
const EMPTY = (MAX_ROUNDS << 20) | 1;

/** Hashes a text into bands, of which two texts at the threshold are all but sure to share one. No band is 0. */
export class Banding {
  readonly bands: Int32Array;
  readonly #width: number;
  readonly #bins: Int32Array;

  constructor(threshold: number) {
    const needed = (width: number) => Math.max(1, Math.ceil(Math.log(MISSED) / Math.log(1 - threshold ** width)));
    this.#width = [8, 7, 6, 5, 4, 3, 2].find((width) => needed(width) <= 24) ?? 1;
    this.bands = new Int32Array(needed(this.#width));
    this.#bins = new Int32Array(this.bands.length * this.#width);
  }

  /** Each round throws every shingle into a bin, which keeps its least, until none is empty: one hash does for many. */
  of(text: string): Int32Array {
    const count = hashShingles(text);
    const bins = this.#bins.fill(EMPTY);
    const hashes = lanes;
    const width = this.#width;
    for (let round = 0, empty = bins.length; empty > 0 && round < MAX_ROUNDS; round++) {
      for (let at = 0; at < 2 * count; at += 2) {
        const hash = mix((hashes[at]! + Math.imul(round, hashes[at + 1]! | 1)) | 0) | 0;
        const bin = ((hash & 0xfff) * bins.length) >>> 12;
        const value = (round << 20) | (hash >>> 12);
        const held = bins[bin]!;
        // Without branches, which random bins would defeat.
        empty -= (EMPTY - 1 - held) >>> 31;
        bins[bin] = held + ((value - held) & ((value - held) >> 31));
      }
    }
    for (let band = 0; band < this.bands.length; band++) {
      let hash = band;
      for (let bin = band * width; bin < (band + 1) * width; bin++) hash = mix(hash ^ bins[bin]!) | 0;
      this.bands[band] = hash || 1;
    }
    return this.bands;
  }
}
