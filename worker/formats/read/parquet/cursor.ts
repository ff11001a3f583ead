import type { Chunks } from "../../contract.ts";
import { KIB } from "../../limits.ts";

/** About how much of a page is decoded at a time. */
export const PIECE_BYTES = 64 * KIB;

export const cutShort = () => new Error("a page is cut short");

export const readerOf = (bytes: Uint8Array) => ({
  view: new DataView(bytes.buffer, bytes.byteOffset, bytes.length),
  offset: 0,
});

/**
 * Reads a stream of a declared size. It copies each chunk before it asks for the next, so the stream may reuse its
 * buffer, and never overwrites `bytes`, so views of them stay good.
 */
export class Cursor {
  /** What is in hand, of which `at` is the next. */
  bytes: Uint8Array = new Uint8Array();
  at = 0;
  readonly #chunks: AsyncIterator<Uint8Array>;
  #spare: Uint8Array = new Uint8Array();
  #toCome: number;

  constructor(chunks: Chunks, size: number) {
    if (!(Number.isInteger(size) && size >= 0)) throw new Error("a page has no valid size");
    this.#chunks = chunks[Symbol.asyncIterator]();
    this.#toCome = size;
  }

  get left(): number {
    return this.bytes.length - this.at + this.#toCome;
  }

  /** Has this many bytes in hand, or all that are left, and gives what is in hand. */
  async fill(count: number): Promise<Uint8Array> {
    const rest = this.bytes.subarray(this.at);
    if (rest.length >= count || this.#toCome === 0) return rest;
    const bytes = new Uint8Array(Math.min(Math.max(count, rest.length + PIECE_BYTES), this.left));
    bytes.set(rest);
    for (let filled = rest.length; filled < bytes.length;) {
      if (this.#spare.length === 0 && !(await this.#pull())) throw cutShort();
      const part = this.#spare.subarray(0, bytes.length - filled);
      bytes.set(part, filled);
      filled += part.length;
      this.#spare = this.#spare.subarray(part.length);
    }
    [this.bytes, this.at] = [bytes, 0];
    this.#toCome -= bytes.length - rest.length;
    // A codec checks its sum only when it is read to the end.
    if (this.#toCome === 0 && (this.#spare.length > 0 || (await this.#pull()))) {
      throw new Error("a page is longer than it declares");
    }
    return bytes;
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

  async #pull(): Promise<boolean> {
    for (let next; !(next = await this.#chunks.next()).done;) if ((this.#spare = next.value).length > 0) return true;
    return false;
  }
}
