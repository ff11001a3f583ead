import type { Schema } from "../fields/types.ts";

/** An immutable R2 object of whole JSONL lines. Each begins with `{` and ends with `}` and a newline. */
export interface Shard {
  key: string;
  rows: number;
  bytes: number;
  /** Set where a line may hold an exact number, so that `parseJson` is needed rather than `JSON.parse`. */
  exact?: boolean;
}

/** One immutable version of a dataset's rows. */
export interface Manifest {
  /** Names the version. */
  id: string;
  rows: number;
  bytes: number;
  fields: Schema;
  shards: Shard[];
  /** The rows were posted, and may not fit `fields`: a run checks each. */
  checked?: boolean;
}
