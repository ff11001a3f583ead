import type { Vector } from "./vectors.ts";

const BITS = 512;
const WORDS = BITS / 32;

/**
 * Which side of 512 fixed pseudo-random planes each vector lies on. The share of bits in which two sketches differ
 * estimates the angle between their vectors, at a hundredth of the cost of a dot product.
 */
export class Sketches {
  readonly #words: Int32Array;

  constructor(count: number) {
    this.#words = new Int32Array(count * WORDS);
  }

  set(index: number, { values }: Vector): void {
    const turned = new Float32Array(Math.max(BITS, 2 ** Math.ceil(Math.log2(values.length))));
    turned.set(values);
    for (let round = 1; round <= 3; round++) turn(turned, round);
    for (let bit = 0; bit < BITS; bit++)
      if (turned[bit]! > 0) this.#words[index * WORDS + (bit >> 5)]! |= 1 << (bit & 31);
  }

  within(a: number, b: number, bits: number): boolean {
    const words = this.#words;
    let differing = 0;
    for (let i = 0; i < WORDS && differing <= bits; i++)
      differing += bitCount(words[a * WORDS + i]! ^ words[b * WORDS + i]!);
    return differing <= bits;
  }
}

/** The most bits in which two vectors of this similarity differ: the mean and six standard deviations. */
export function bitsFor(similarity: number): number {
  const share = Math.acos(similarity) / Math.PI;
  return Math.ceil(BITS * share + 6 * Math.sqrt(BITS * share * (1 - share))) + 4;
}

/** Random signs, then a Walsh-Hadamard transform. Three rounds stand in for a random rotation. */
function turn(values: Float32Array, seed: number): void {
  let state = seed * 0x9e3779b9;
  for (let i = 0; i < values.length; i++) {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) | 0;
    values[i]! *= (state >> 31) | 1;
  }
  for (let span = 1; span < values.length; span *= 2) {
    for (let block = 0; block < values.length; block += 2 * span) {
      for (let i = block; i < block + span; i++) {
        const other = values[i + span]!;
        values[i + span] = values[i]! - other;
        values[i]! += other;
      }
    }
  }
}

function bitCount(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
