import { cutShort } from "./cursor.ts";

/** More than a number takes, were each in a run of its own. */
export const MOST_RUN_BYTES = 16;

/** Parquet's hybrid of repeated and bit-packed numbers, a stretch at a time. The library decodes only all at once. */
export class Runs {
  readonly #input: { bytes: Uint8Array; at: number };
  readonly #most: number;
  readonly #width: number;
  /** What is left of the run, and its number unless it is packed. */
  #left = 0;
  #repeated: number | undefined;
  /** The bits of the last byte that belong to the next number. */
  #bits = 0;
  #bitCount = 0;

  constructor(input: { bytes: Uint8Array; at: number }, most: number, width = 32 - Math.clz32(most)) {
    if (width > 32) throw new Error("a number is wider than 32 bits");
    this.#input = input;
    this.#most = most;
    this.#width = width;
    if (width === 0) [this.#left, this.#repeated] = [Infinity, 0];
  }

  /** Fills the array, from bytes that are in hand. */
  read<Numbers extends Uint8Array | Uint32Array>(numbers: Numbers): Numbers {
    for (let done = 0; done < numbers.length;) {
      if (this.#left === 0) this.#begin();
      const end = Math.min(done + this.#left, numbers.length);
      this.#left -= end - done;
      if (this.#repeated === undefined) while (done < end) numbers[done++] = this.#checked(this.#unpack());
      else numbers.fill(this.#checked(this.#repeated), done, (done = end));
    }
    return numbers;
  }

  #checked(number: number): number {
    if (number > this.#most) throw new Error("a level or an index is out of range");
    return number;
  }

  #byte(): number {
    const byte = this.#input.bytes[this.#input.at++];
    if (byte === undefined) throw cutShort();
    return byte;
  }

  #begin(): void {
    let header = 0;
    for (let shift = 0, byte = 128; byte > 127; shift += 7) header |= ((byte = this.#byte()) & 127) << shift;
    this.#left = (header >>> 1) * (header & 1 ? 8 : 1);
    this.#repeated = header & 1 ? undefined : this.#unpack();
    this.#bits = this.#bitCount = 0;
  }

  #unpack(): number {
    const width = this.#width;
    let number = this.#bits;
    let count = this.#bitCount;
    this.#bits >>>= width;
    for (; count < width; count += 8) {
      const byte = this.#byte();
      number |= byte << count;
      this.#bits = width - count < 8 ? byte >>> (width - count) : 0;
    }
    this.#bitCount = count - width;
    return (number << (32 - width)) >>> (32 - width);
  }
}
