import { Inference, TooComplex } from "../../fields/infer.ts";
import type { Schema } from "../../fields/types.ts";
import { mayHoldExact } from "../../fields/values.ts";
import { concat } from "../../formats/bytes.ts";
import { rowTooLarge, unreadable, type Batch } from "../../formats/contract.ts";
import { MAX_ROW_BYTES, MIB } from "../../formats/limits.ts";
import { encodeRows } from "../../formats/lines.ts";
import type { Bucket } from "../bucket.ts";
import type { Manifest, Shard } from "../manifest.ts";

const SHARD_BYTES = 2 * MIB;
const PUTS_AT_ONCE = 3;
const NEWLINE = 10;

export interface WriterOptions {
  /** How many shards an earlier attempt stored from the same batches. They are not stored again. */
  stored?: number;
  /** Asked before each shard is stored. */
  admit?(bytes: number): Promise<void>;
}

/** Writes batches as shards under an owner, and infers their fields. */
export class ShardWriter {
  readonly #bucket: Bucket;
  readonly #owner: string;
  readonly #options: WriterOptions;
  readonly #inference = new Inference();
  readonly #shards: Shard[] = [];
  readonly #puts: Promise<void>[] = [];
  #held: Uint8Array[] = [];
  #next = { rows: 0, bytes: 0, exact: false };
  rows = 0;

  constructor(bucket: Bucket, owner: string, options: WriterOptions = {}) {
    this.#bucket = bucket;
    this.#owner = owner;
    this.#options = options;
  }

  async add({ rows, columns = [], lines }: Batch): Promise<void> {
    const before = this.rows;
    try {
      this.#inference.declare(columns);
      for (const row of rows) {
        this.rows++;
        this.#inference.add(row);
      }
    } catch (error) {
      throw error instanceof TooComplex ? unreadable(`Row ${this.rows || 1}: ${error.message}`) : error;
    }
    if (rows.length === 0) return;
    const { bytes, text } = lines ?? encodeRows(rows);
    const exact = mayHoldExact(text);
    for (let start = 0, done = 0; start < bytes.length;) {
      // A batch is cut only where it is much larger than a shard.
      const whole = start === 0 && bytes.length <= SHARD_BYTES;
      let [end, count] = whole ? [bytes.length, rows.length] : [start, 0];
      for (; end < bytes.length && end - start < SHARD_BYTES; count++) {
        const next = bytes.indexOf(NEWLINE, end) + 1;
        if (next - end - 1 > MAX_ROW_BYTES) throw rowTooLarge(`Row ${before + done + count + 1}`);
        end = next;
      }
      this.#held.push(bytes.subarray(start, end));
      this.#next = {
        rows: this.#next.rows + count,
        bytes: this.#next.bytes + end - start,
        exact: this.#next.exact || exact,
      };
      if (this.#next.bytes >= SHARD_BYTES) await this.#cut();
      [start, done] = [end, done + count];
    }
  }

  /** Waits for the shards that are on their way, and says how many there are. */
  async settle(): Promise<number> {
    await Promise.all(this.#puts.splice(0));
    return this.#shards.length;
  }

  /** Waits until nothing more can be stored, so that all of it can be deleted. */
  async abandon(): Promise<void> {
    await Promise.allSettled(this.#puts);
  }

  async finish(id: string, fields: Schema = this.#inference.schema): Promise<Manifest> {
    if (this.#next.rows > 0) await this.#cut();
    await this.settle();
    const bytes = this.#shards.reduce((sum, shard) => sum + shard.bytes, 0);
    return { id, rows: this.rows, bytes, fields, shards: this.#shards };
  }

  async #cut(): Promise<void> {
    const { rows, bytes, exact } = this.#next;
    const key = `${this.#owner}/rows/${this.#shards.length}`;
    const held = this.#held;
    [this.#held, this.#next] = [[], { rows: 0, bytes: 0, exact: false }];
    if (this.#shards.push({ key, rows, bytes, ...(exact && { exact }) }) <= (this.#options.stored ?? 0)) return;
    await this.#options.admit?.(bytes);
    const put = this.#bucket.put(key, concat(held));
    // Its failure is met when it is awaited.
    put.catch(() => {});
    if (this.#puts.push(put) >= PUTS_AT_ONCE) await this.#puts.shift();
  }
}
