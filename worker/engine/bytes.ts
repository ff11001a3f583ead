const encoder = new TextEncoder();

/** Gives a buffer's memory back now. Left to the collector, tens of megabytes of them pile up (R6). */
export const free = ({ buffer }: ArrayBufferView): void => void (buffer as ArrayBuffer).transfer(0);

/** Lines that are encoded as they come, so that their strings die young. */
export class LineBuffer {
  longest = 0;
  #bytes = new Uint8Array(2 ** 12);
  #length = 0;

  add(line: string): void {
    const needed = this.#length + 3 * line.length + 1;
    if (needed > this.#bytes.length)
      this.#bytes = new Uint8Array(
        this.#bytes.buffer.transfer(Math.max(needed, Math.min(8 * this.#length, this.#length + 2 ** 21))),
      );
    const { written } = encoder.encodeInto(line, this.#bytes.subarray(this.#length));
    this.longest = Math.max(this.longest, written + 1);
    this.#length += written;
    this.#bytes[this.#length++] = 10;
  }

  bytes(): Uint8Array {
    return this.#bytes.subarray(0, this.#length);
  }
}

export const encodeLines = (lines: string[]): Uint8Array => encoder.encode([...lines, ""].join("\n"));
