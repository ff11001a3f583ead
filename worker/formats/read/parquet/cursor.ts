import type { Chunks } from "../../contract.ts";
import { KIB } from "../../limits.ts";

/** About how much of a page is decoded at a time. */
export const PIECE_BYTES = 64 * KIB;

export const cutShort = () => new Error("a page is cut short");

export const readerOf = (bytes: Uint8Array) => ({
  view: new DataView(bytes.buffer, bytes.byteOffset, bytes.length),
  offset: 0,
});

/** Reads a stream of a declared size. It never overwrites `bytes`, so views of them stay good. */
export class Cursor {
  /** What is in hand, of which `at` is the next. */
  bytes: Uint8Array = new Uint8Array();
  at = 0;
  readonly #chunks: AsyncIterator<Uint8Array>;
  readonly #fleeting: boolean;
  /** The last chunk, and how much of it has come into hand. */
  #chunk: Uint8Array = new Uint8Array();
  #used = 0;
  #toCome: number;

  /** A `fleeting` chunk is good only until the next is asked for. */
  constructor(chunks: Chunks, size: number, fleeting = false) {
    if (!(Number.isInteger(size) && size >= 0)) throw new Error("a page has no valid size");
    this.#chunks = chunks[Symbol.asyncIterator]();
    this.#toCome = size;
    this.#fleeting = fleeting;
  }

  get left(): number {
    return this.bytes.length - this.at + this.#toCome;
  }

  /** Has this many bytes in hand, or all that are left, and gives what is in hand. */
  async fill(count: number): Promise<Uint8Array> {
    const rest = this.bytes.subarray(this.at);
    if (rest.length >= count || this.#toCome === 0) return rest;
    const length = Math.min(Math.max(count, rest.length + PIECE_BYTES), this.left);
    let bytes: Uint8Array | undefined;
    for (let filled = rest.length; filled < length;) {
      if (!(await this.#more())) throw cutShort();
      const start = this.#used;
      const part = this.#chunk.subarray(start, start + length - filled);
      this.#used += part.length;
      if (!this.#fleeting && filled <= start && filled + part.length === length) {
        bytes = this.#chunk.subarray(start - filled, this.#used);
      } else {
        if (!bytes) (bytes = new Uint8Array(length)).set(rest);
        bytes.set(part, filled);
      }
      filled += part.length;
    }
    [this.bytes, this.at] = [bytes as Uint8Array, 0];
    this.#toCome -= length - rest.length;
    // A codec checks its sum only when it is read to the end.
    if (this.#toCome === 0 && (await this.#more())) throw new Error("a page is longer than it declares");
    return this.bytes;
  }

  async take(count: number): Promise<Uint8Array> {
    if (!(count >= 0 && count <= this.left)) throw cutShort();
    const bytes = await this.fill(count);
    this.at += count;
    return bytes.subarray(0, count);
  }

  async uint32(): Promise<number> {
    return readerOf(await this.take(4)).view.getUint32(0, true);
  }

  async #more(): Promise<boolean> {
    while (this.#used === this.#chunk.length) {
      const next = await this.#chunks.next();
      if (next.done) return false;
      [this.#chunk, this.#used] = [next.value, 0];
    }
    return true;
  }
}
