import type { Output } from "../output.ts";
import type { Inlet, PlannedNode } from "../plan.ts";
import type { StageRun } from "../stage.ts";
import type { Span, Store, Table } from "../table.ts";

/** A whole-dataset node at work. `input` is there only for the kinds that keep or drop rows where they lie. */
export interface Barrier {
  run: StageRun;
  node: PlannedNode;
  input: Table;
}

/** Where a step of the stage above gathers for a barrier. `rank` is the port's place among the node's inputs. */
export interface Collecting extends Inlet {
  rank: number;
  step: number;
  out: Output;
}

/** The name of what a node keeps between its steps. */
export const blobOf = (node: string, kind: string): string => `${node}!${kind}`;

export async function readWords(store: Store, span: Span): Promise<Int32Array> {
  const bytes = await store.read(span);
  return new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
}

/** Gathers 32-bit words in a blob for each flush of the output. `arrange` may reorder them first. */
export function wordWriter(out: Output, name: string, arrange = (words: Int32Array) => words) {
  let words = new Int32Array(2 ** 13);
  let length = 0;
  out.onFlush(() => {
    if (length > 0) out.blob(name, arrange(words.slice(0, length)));
    length = 0;
  });
  return (record: ArrayLike<number>): void => {
    if (length + record.length > words.length) {
      const old = words;
      (words = new Int32Array(2 * old.length)).set(old);
    }
    words.set(record, length);
    length += record.length;
    out.hold(4 * record.length - 32);
  };
}
