/** An open-addressed table from a 128-bit hash to the position, counted from 1, at which it was first seen. */
export class Seen {
  readonly slots: Int32Array;
  readonly #size: number;

  constructor(keys: number) {
    this.#size = Math.ceil(keys * 1.35) + 64;
    this.slots = new Int32Array(5 * this.#size);
  }

  /** A `position` of 0 only looks, and gives 0 for a hash that was not seen. */
  first(hashes: Int32Array, at: number, position: number): number {
    const slots = this.slots;
    const [a, b, c, d] = [hashes[at]!, hashes[at + 1]!, hashes[at + 2]!, hashes[at + 3]!];
    for (let slot = 5 * ((a >>> 0) % this.#size); ; slot = (slot + 5) % slots.length) {
      if (slots[slot] === 0) slots.set([position, a, b, c, d], slot);
      if (slots[slot + 1] === a && slots[slot + 2] === b && slots[slot + 3] === c && slots[slot + 4] === d)
        return slots[slot]!;
    }
  }
}
