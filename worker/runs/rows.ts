import type { Trace } from "../actions/runs/shapes.ts";
import type { Schema } from "../fields/types.ts";
import type { Row } from "../fields/values.ts";
import { notFound } from "../pipeline/refusal.ts";

export interface WhichRows {
  run: string;
  node: string;
  rows?: "output" | "dropped" | "failed";
  port?: string;
}

export interface RunRow {
  id: string;
  row: Row;
  reason?: string;
}

export interface RunRows {
  total: number;
  fields: Schema;
  complete: boolean;
  page(offset: number, limit: number): Promise<RunRow[]>;
  /** All the rows in order, a few megabytes at a time. */
  batches(): AsyncIterable<RunRow[]>;
  /** The same as JSONL text, which is not parsed on the way. */
  jsonl(): AsyncIterable<string>;
}

export const openRows = (_env: Env, _workspace: string, _which: WhichRows): Promise<RunRows> =>
  Promise.reject(notFound("run"));

export const traceRow = (_env: Env, _workspace: string, _which: WhichRows, _offset: number): Promise<Trace> =>
  Promise.reject(notFound("run"));
