import type { Schema } from "../fields/types.ts";
import type { FileRef, Row } from "../fields/values.ts";
import type { Files } from "../pipeline/operator.ts";
import { Refusal } from "../pipeline/refusal.ts";
import { describeSize, MAX_GZIP_RATIO, MAX_ROW_BYTES, MAX_STREAM_BYTES, MAX_UPLOAD_BYTES } from "./limits.ts";
import type { Settings } from "./settings.ts";

export type Chunks = AsyncIterable<Uint8Array>;

/** A file's bytes. A reader that is declared `onePass` calls `chunks` once, and uses nothing else. */
export interface Source {
  size: number;
  chunks(): Chunks;
  slice(start: number, end: number): Promise<Uint8Array>;
}

export interface Reading {
  name: string;
  settings: Settings;
  /** Stores a file for a row to refer to. */
  keep(source: Source, name: string, type: string): Promise<FileRef>;
  /** Tells the user of a choice that was made for them, and of the setting that changes it. */
  note(message: string): void;
  /** Reports a file within this one that could not be read. */
  fail(name: string, message: string): void;
}

/** Some rows, in order. An empty batch only shows that reading goes on. */
export interface Batch {
  rows: Row[];
  /** The order of a table's columns. */
  columns?: string[];
  /** The same rows as JSONL, where the file has them so. `rows` then only give their types, and may lack digits. */
  lines?: { bytes: Uint8Array; text: string };
}

/** The same bytes and settings always give the same batches. Throws a `Refusal` with the place and the cause. */
export type Reader = (source: Source, reading: Reading) => AsyncIterable<Batch>;

/** Rows on their way out. */
export interface Table {
  fields: Schema;
  /** Whole JSONL lines. Each call starts again from the first row. */
  blocks(): Chunks;
}

export interface Writing {
  files: Files;
  /** CSV: leaves cells as they are, though a spreadsheet may run one as a formula. */
  verbatim?: boolean;
}

export type Writer = (table: Table, writing: Writing) => Chunks;

export const unreadable = (message: string): Refusal => new Refusal(422, "bad_file", message);

export const ambiguous = (message: string): Refusal => new Refusal(422, "ambiguous_file", message);

export const tooLarge = (message: string): Refusal => new Refusal(413, "too_large", message);

export const rowTooLarge = (place: string, hint = ""): Refusal =>
  tooLarge(`${place} is larger than ${describeSize(MAX_ROW_BYTES)}, the most for one row. ${hint}`.trim());

/** Refuses a file whose `packed` bytes decompress to too many. */
export function assertGrowth(packed: number, plain: number, hint = ""): void {
  if (plain > MAX_STREAM_BYTES) throw tooLarge(`It decompresses to more than ${describeSize(MAX_STREAM_BYTES)}.`);
  if (plain > Math.max(MAX_UPLOAD_BYTES, packed * MAX_GZIP_RATIO))
    throw tooLarge(`It decompresses to more than ${MAX_GZIP_RATIO} times its size. ${hint}`.trim());
}
