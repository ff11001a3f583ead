import { mix } from "../../fields/hash.ts";

/** Hashes any run of consecutive words in constant time, from running totals over the words' own hashes. */
export class Runs {
  readonly words: string[];
  readonly #low: Int32Array;
  readonly #high: Int32Array;

  constructor(words: string[]) {
    this.words = words;
    const low = (this.#low = new Int32Array(words.length + 1));
    const high = (this.#high = new Int32Array(words.length + 1));
    for (let at = 0; at < words.length; at++) {
      const word = words[at]!;
      let a = 0x811c9dc5 | 0;
      let b = word.length;
      for (let char = 0; char < word.length; char++) {
        a = Math.imul(a ^ word.charCodeAt(char), 0x01000193);
        b = Math.imul(b ^ (b >>> 15) ^ word.charCodeAt(char), 0x2c1b3c6d);
      }
      low[at + 1] = Math.imul(low[at]!, LOW_BASE) + mix(a);
      high[at + 1] = Math.imul(high[at]!, HIGH_BASE) + mix(b);
    }
  }

  /** For each run of `n` words in turn, a number from 1 to 2^53. */
  hashes(n: number): number[] {
    let [lowPower, highPower] = [1, 1];
    for (let step = 0; step < n; step++)
      [lowPower, highPower] = [Math.imul(lowPower, LOW_BASE), Math.imul(highPower, HIGH_BASE)];
    const [low, high] = [this.#low, this.#high];
    const hashes: number[] = [];
    for (let at = 0; at + n < low.length; at++) {
      const top = (high[at + n]! - Math.imul(high[at]!, highPower)) >>> 11;
      hashes.push(top * 2 ** 32 + ((low[at + n]! - Math.imul(low[at]!, lowPower)) >>> 0) + 1);
    }
    return hashes;
  }
}

const LOW_BASE = 0x9e3779b5 | 0;
const HIGH_BASE = 0x85ebca6d | 0;

/** A set of such hashes at 8 bytes a slot: a fraction of what a `Set` takes, and faster. */
export class HashSet {
  size = 0;
  #slots: Float64Array;

  constructor(expected = 1000) {
    this.#slots = new Float64Array(2 ** Math.ceil(Math.log2(expected * 1.5 + 2)));
  }

  #slotOf(hash: number): number {
    const slots = this.#slots;
    let at = (hash >>> 4) & (slots.length - 1);
    while (slots[at] !== 0 && slots[at] !== hash) at = (at + 1) & (slots.length - 1);
    return at;
  }

  has(hash: number): boolean {
    return this.#slots[this.#slotOf(hash)] !== 0;
  }

  /** False if it was there already. */
  add(hash: number): boolean {
    const at = this.#slotOf(hash);
    if (this.#slots[at] !== 0) return false;
    this.#slots[at] = hash;
    if (++this.size > this.#slots.length * 0.75) {
      const old = this.#slots;
      this.#slots = new Float64Array(old.length * 2);
      for (const each of old) if (each !== 0) this.#slots[this.#slotOf(each)] = each;
    }
    return true;
  }
}
