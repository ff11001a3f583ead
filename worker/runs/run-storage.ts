import type { Job } from "../engine/plan.ts";
import type { Store } from "../engine/table.ts";
import { parseJson } from "../fields/values.ts";
import { Bucket } from "../storage/bucket.ts";
import { randomHex } from "../storage/ids.ts";

/** All that a run, or a pipeline's previews, keep in R2 is below one owner. */
export const runOwner = (run: string): string => `runs/${run}`;
export const previewOwner = (pipeline: string): string => `previews/${pipeline}`;

export const storeOf = (bucket: Bucket, owner: string): Store => ({
  read: ([key, offset, length]) => bucket.bytes(key, { offset, length }),
  async write(bytes) {
    const key = `${owner}/${randomHex(8)}`;
    await bucket.put(key, bytes);
    return key;
  },
});

export const saveJob = (bucket: Bucket, run: string, job: Job): Promise<void> =>
  bucket.put(`${runOwner(run)}/job`, JSON.stringify(job));

export const loadJob = async (bucket: Bucket, run: string): Promise<Job> =>
  parseJson<Job>(new TextDecoder().decode(await bucket.bytes(`${runOwner(run)}/job`)));

export const deleteStored = (env: Env, workspace: string, owner: string): Promise<void> =>
  new Bucket(env, workspace).deleteBelow(`${owner}/`);
