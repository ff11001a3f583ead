import type { Row } from "../../fields/values.ts";
import type { Batch } from "../../formats/contract.ts";
import { workspaceOf } from "../../objects/stubs.ts";
import type { Dataset } from "../../objects/workspace/datasets.ts";
import type { Author } from "../../pipeline/protocol.ts";
import type { Bucket } from "../bucket.ts";
import { newId } from "../ids.ts";
import type { Manifest } from "../manifest.ts";
import { deliver, type Delivery } from "./deliver.ts";
import { ShardWriter } from "./shard-writer.ts";

const BATCH_ROWS = 200;

/** A few at a time, so that the rows are never all held as text as well. */
function* inBatches(rows: Row[]): Iterable<Batch> {
  for (let at = 0; at < rows.length; at += BATCH_ROWS) yield { rows: rows.slice(at, at + BATCH_ROWS) };
}

/** Writes rows below an owner such as `runs/<id>/posted`, as part of no dataset. They go when the owner does. */
export async function writeRows(bucket: Bucket, owner: string, rows: Row[]): Promise<Manifest> {
  const writer = new ShardWriter(bucket, owner);
  for (const batch of inBatches(rows)) await writer.add(batch);
  return writer.finish(newId("dv"));
}

/** Makes the rows a dataset's next version, creating the dataset if need be. By default they replace its rows. */
export async function storeRows(
  env: Env,
  workspace: string,
  name: string,
  rows: Row[],
  { mode = "replace", ...options }: Partial<Pick<Delivery, "mode" | "key" | "fields">> & { author?: Author } = {},
): Promise<Dataset> {
  await deliver(env, workspace, {
    dataset: name,
    mode,
    ...options,
    from: "posted rows",
    batches: () => inBatches(rows),
  });
  return workspaceOf(env, workspace).datasets.get(name);
}
