import { z } from "zod";
import { authorOf } from "../../auth/caller.ts";
import { UNKNOWN } from "../../fields/types.ts";
import { MIB } from "../../formats/limits.ts";
import { batchesOf } from "../../formats/lines.ts";
import { profile } from "../../formats/profile.ts";
import { workspaceOf } from "../../objects/stubs.ts";
import { Bucket } from "../../storage/bucket.ts";
import { download, downloadShape } from "../../storage/datasets/download.ts";
import { readPage, tableOf } from "../../storage/datasets/read.ts";
import { storeRows } from "../../storage/datasets/store.ts";
import type { Shard } from "../../storage/manifest.ts";
import { action, type Context } from "../action.ts";
import { rowShape, schemaShape } from "../shapes.ts";
import { datasetShape, inDataset, inVersion, modeShape, profileShape } from "./shapes.ts";

const PAGE_BYTES = 8 * MIB;
const PROFILE_BYTES = 32 * MIB;

async function open({ name, version }: z.output<typeof inVersion>, { env, workspace }: Context) {
  return {
    bucket: new Bucket(env, workspace),
    manifest: await workspaceOf(env, workspace).datasets.manifest(name, version),
  };
}

export const getDatasetRows = action({
  name: "get_dataset_rows",
  summary: "Gives a page of a dataset's rows. A page of very large rows is shorter than `limit`.",
  route: "GET W/datasets/:name/rows",
  access: "viewer",
  input: inVersion.extend({ offset: z.int().min(0).default(0), limit: z.int().min(1).max(1000).default(50) }),
  output: z.object({
    items: z.array(z.object({ id: z.string().describe("Its position, from 0."), row: rowShape })),
    total: z.number(),
    offset: z.number(),
    fields: schemaShape,
  }),
  async run({ offset, limit, ...which }, context) {
    const { bucket, manifest } = await open(which, context);
    const rows = await readPage(bucket, manifest, offset, limit, PAGE_BYTES);
    return {
      items: rows.map((row, i) => ({ id: String(offset + i), row })),
      total: manifest.rows,
      offset,
      fields: manifest.fields,
    };
  },
});

export const writeDatasetRows = action({
  name: "write_dataset_rows",
  summary: "Puts rows into a dataset, which is made if need be. By default they are appended.",
  route: "POST W/datasets/:name/rows",
  access: "editor",
  input: inDataset.extend({
    rows: z.array(rowShape),
    mode: modeShape.shape.mode.unwrap().default("append"),
    key: modeShape.shape.key,
    fields: z
      .array(z.string())
      .max(2000)
      .optional()
      .describe("With no rows: the names of the fields that an empty dataset has."),
  }),
  output: datasetShape,
  audit: ({ name, rows, mode }) => `${name}: ${mode} ${rows.length} rows`,
  run: ({ name, rows, fields, ...how }, { env, workspace, caller }) =>
    storeRows(env, workspace, name, rows, {
      ...how,
      fields: fields && [...new Set(fields)].map((field) => ({ name: field, type: UNKNOWN })),
      author: authorOf(caller),
    }),
});

export const downloadDataset = action({
  name: "download_dataset",
  summary: "Downloads a dataset's rows.",
  route: "GET W/datasets/:name/download",
  access: "viewer",
  input: inVersion.extend(downloadShape.shape),
  output: "application/octet-stream",
  async run(input, context) {
    const { bucket, manifest } = await open(input, context);
    return download(bucket, input.name, tableOf(bucket, manifest), input);
  },
});

/** Every so many shards, from the first to the last. */
function sample(shards: Shard[], bytes: number): Shard[] {
  const stride = Math.ceil(bytes / PROFILE_BYTES);
  return shards.filter((_, i) => i % stride === 0);
}

export const getDatasetProfile = action({
  name: "get_dataset_profile",
  summary: "Describes each field of a dataset: its type, nulls, lengths, range and common values.",
  route: "GET W/datasets/:name/profile",
  access: "viewer",
  input: inVersion,
  output: profileShape,
  async run(which, context) {
    const { bucket, manifest } = await open(which, context);
    const { fields, rows, shards, bytes } = manifest;
    return profile(fields, rows, batchesOf(tableOf(bucket, { fields, shards: sample(shards, bytes) })));
  },
});
