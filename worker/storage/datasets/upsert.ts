import { hash128 } from "../../fields/hash.ts";
import { keyOf } from "../../fields/order.ts";
import { parsePath, readPath } from "../../fields/path.ts";
import { Seen } from "../../fields/seen.ts";
import type { Row } from "../../fields/values.ts";
import { tooLarge, type Batch } from "../../formats/contract.ts";
import { Refusal } from "../../pipeline/refusal.ts";

/** Their keys are held as hashes, at about 45 bytes each. The dataset that they go into may be of any size. */
const MAX_UPSERT_ROWS = 1_000_000;

type Batches = AsyncIterable<Batch> | Iterable<Batch>;

/** The keys of the rows that an upsert brings. */
export class Upsert {
  readonly #key: string;
  readonly #steps;
  readonly #hash = new Int32Array(4);
  #seen = new Seen(0);

  private constructor(key: string) {
    this.#key = key;
    this.#steps = parsePath(key, []);
  }

  static async of(key: string | undefined, batches: Batches): Promise<Upsert> {
    if (!key) throw new Refusal(422, "bad_key", "Set `key`, by which `upsert` matches rows.");
    const upsert = new Upsert(key);
    const all: Int32Array[] = [];
    let count = 0;
    for await (const { rows } of batches) {
      if (count + rows.length > MAX_UPSERT_ROWS)
        throw tooLarge(`One upsert brings at most ${MAX_UPSERT_ROWS.toLocaleString("en")} rows.`);
      const hashes = new Int32Array(4 * rows.length);
      for (const [i, row] of rows.entries()) {
        if (!upsert.#hashOf(row))
          throw new Refusal(
            422,
            "bad_key",
            `Row ${count + i + 1} has no \`${key}\`, by which \`upsert\` matches rows.`,
          );
        hashes.set(upsert.#hash, 4 * i);
      }
      all.push(hashes);
      count += rows.length;
    }
    // Backwards, so that the position kept for a key is that of its last row.
    upsert.#seen = new Seen(count);
    for (const hashes of all.toReversed()) {
      for (let at = hashes.length - 4; at >= 0; at -= 4) upsert.#seen.first(hashes, at, count--);
    }
    return upsert;
  }

  /** Whether a row that the dataset has gives way to a new one. */
  replaces(row: Row): boolean {
    return this.#lastWithKeyOf(row) > 0;
  }

  /** Of the new rows that share a key, only the last. */
  async *latest(batches: Batches): AsyncIterable<Batch> {
    let position = 0;
    for await (const { rows } of batches) yield { rows: rows.filter((row) => ++position === this.#lastWithKeyOf(row)) };
  }

  #lastWithKeyOf(row: Row): number {
    return this.#hashOf(row) ? this.#seen.first(this.#hash, 0, 0) : 0;
  }

  #hashOf(row: Row): boolean {
    const value = readPath(row, Object.hasOwn(row, this.#key) ? [this.#key] : this.#steps);
    if (value !== null) hash128(keyOf(value), this.#hash);
    return value !== null;
  }
}
