import { CHUNK_BYTES } from "../../bytes.ts";
import { tooLarge } from "../../contract.ts";
import {
  describeSize,
  MAX_PARQUET_CELL_BYTES,
  MAX_PARQUET_HELD_BYTES,
  MAX_PARQUET_LARGE_BYTES,
  MAX_PARQUET_PAGE_VALUES,
  MIB,
  USUAL_PARQUET_PAGE_BYTES,
} from "../../limits.ts";

const SMALLER_GROUPS = "Write the file with smaller row groups (in DuckDB, `ROW_GROUP_SIZE 10000`).";

/** What a column cannot read as a stream, and how to make less of it. */
const PARTS = {
  dictionary: SMALLER_GROUPS,
  page: SMALLER_GROUPS,
  "list of nulls and lengths": SMALLER_GROUPS,
  "compression window": "Write the file with another codec, or a lower level of compression.",
  row: "Shorten its values, or leave the column out.",
};

/** Declares the size of a part that is about to be held, in place of the last of its kind. Throws if it does not fit. */
export type Hold = (part: keyof typeof PARTS, bytes: number, values?: number) => void;

const large = (bytes: number) => (bytes > USUAL_PARQUET_PAGE_BYTES ? bytes : 0);

/** The memory that the columns of a row group share, since they are read side by side. */
export class Allowance {
  /** How much of the file a column fetches at a time. */
  readonly stride: number;
  #large = 0;
  #all = 0;

  constructor(columns: number) {
    this.stride = Math.min(Math.max(Math.floor((8 * MIB) / columns), CHUNK_BYTES), USUAL_PARQUET_PAGE_BYTES);
  }

  holder(column: string): Hold {
    const held = new Map<string, number>();
    return (part, bytes, values = 0) => {
      const refusal = (excess: string) => tooLarge(`A ${part} of \`${column}\` ${excess}. ${PARTS[part]}`);
      const before = held.get(part) ?? 0;
      held.set(part, bytes);
      this.#large += large(bytes) - large(before);
      this.#all += bytes - before;
      if (values > MAX_PARQUET_PAGE_VALUES) {
        throw refusal(`has more than ${MAX_PARQUET_PAGE_VALUES.toLocaleString("en")} values`);
      }
      const most = part === "row" ? MAX_PARQUET_CELL_BYTES : MAX_PARQUET_LARGE_BYTES;
      if (bytes > most) throw refusal(`takes more than ${describeSize(most)} of memory`);
      if (this.#large > MAX_PARQUET_LARGE_BYTES) {
        throw refusal(
          `and the other large parts of its row group take more than ${describeSize(MAX_PARQUET_LARGE_BYTES)} of memory`,
        );
      }
      if (this.#all > MAX_PARQUET_HELD_BYTES) {
        const limit = describeSize(MAX_PARQUET_HELD_BYTES);
        throw tooLarge(`Its columns together take more than ${limit} of memory. ${SMALLER_GROUPS}`);
      }
    };
  }
}
