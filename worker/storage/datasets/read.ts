import { parseJson, type Row } from "../../fields/values.ts";
import type { Chunks, Table } from "../../formats/contract.ts";
import { linesOf } from "../../formats/lines.ts";
import type { Bucket } from "../bucket.ts";
import type { Manifest, Shard } from "../manifest.ts";

const READ_AHEAD = 2;

/** The JSONL of each shard, in order. */
export async function* readShards(bucket: Bucket, shards: Shard[]): Chunks {
  const reads: Promise<Uint8Array>[] = [];
  for (const { key } of shards) {
    const read = bucket.bytes(key);
    // Its failure is met when it is awaited, unless the reader has stopped by then.
    read.catch(() => {});
    if (reads.push(read) > READ_AHEAD) yield* reads.splice(0, 1);
  }
  yield* reads;
}

export const tableOf = (bucket: Bucket, { fields, shards }: Pick<Manifest, "fields" | "shards">): Table => ({
  fields,
  blocks: () => readShards(bucket, shards),
});

/** Up to `limit` rows from `offset` on, and fewer where they would pass `mostBytes`. Reads only their shards. */
export async function readPage(
  bucket: Bucket,
  { shards }: Manifest,
  offset: number,
  limit: number,
  mostBytes: number,
): Promise<Row[]> {
  const rows: Row[] = [];
  let [skip, room] = [offset, mostBytes];
  for (const shard of shards) {
    if (rows.length === limit) break;
    const lines =
      skip < shard.rows ? linesOf(await bucket.bytes(shard.key)).slice(skip, skip + limit - rows.length) : [];
    skip = Math.max(0, skip - shard.rows);
    for (const line of lines) {
      if ((room -= line.length) < 0 && rows.length > 0) return rows;
      rows.push(parseJson<Row>(line));
    }
  }
  return rows;
}
