import type { Schema } from "../../fields/types.ts";
import type { Batch, Table } from "../../formats/contract.ts";
import { batchesOf } from "../../formats/lines.ts";
import { workspaceOf } from "../../objects/stubs.ts";
import type { Author } from "../../pipeline/protocol.ts";
import { Draft } from "./draft.ts";

export const MODES = ["replace", "append", "upsert"] as const;

/** Rows on their way into a dataset. */
export interface Delivery {
  dataset: string;
  mode: (typeof MODES)[number];
  /** For `upsert`: the field that tells rows apart. */
  key?: string;
  /** Each call starts again from the first row. */
  batches(): AsyncIterable<Batch> | Iterable<Batch>;
  /** The fields that the dataset gets even if no row has them. */
  fields?: Schema;
  /** Where the rows came from, as the dataset's list of files shows it. */
  from: string;
  author?: Author;
  /** Makes it happen once, however often it is tried. */
  once?: { run: string; node: string };
}

export async function deliver(env: Env, workspace: string, delivery: Delivery): Promise<void> {
  const { dataset, mode, from, author, once } = delivery;
  const file = await Draft.write(env, workspace, async (draft) => {
    for await (const batch of delivery.batches()) await draft.add(batch);
    return { name: from, fields: draft.writer.rows === 0 ? delivery.fields : undefined };
  });
  await workspaceOf(env, workspace).datasets.commit(dataset, { add: [file], replace: mode === "replace", change: from, author, once });
}

export interface Output extends Pick<Delivery, "dataset" | "mode" | "key"> {
  node: string;
  table: Table;
}

/** Puts each output's rows into its dataset, exactly once for the run. Throws a `Refusal` for what a user must mend. */
export async function deliverOutputs(env: Env, workspace: string, run: { id: string; author: Author }, outputs: Output[]): Promise<void> {
  for (const { node, table, ...target } of outputs) {
    async function* batches() {
      for await (const rows of batchesOf(table)) yield { rows };
    }
    const once = { run: run.id, node };
    await deliver(env, workspace, { ...target, batches, fields: table.fields, from: `${node} of ${run.id}`, author: run.author, once });
  }
}
