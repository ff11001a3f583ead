import type { z } from "zod";
import { atMost } from "../../formats/bytes.ts";
import { tooLarge } from "../../formats/contract.ts";
import { describeSize, MAX_UPLOAD_BYTES } from "../../formats/limits.ts";
import { settingsShape } from "../../formats/settings.ts";
import { workspaceOf } from "../../objects/stubs.ts";
import type { Author } from "../../pipeline/protocol.ts";
import type { DatasetFile } from "../../storage/datasets/dataset-file.ts";
import { ingest } from "../../storage/datasets/ingest.ts";
import { chunksOf } from "../../storage/datasets/spool.ts";
import { filenameShape, type uploadedShape } from "./shapes.ts";

export const uploadShape = settingsShape.extend({ filename: filenameShape.optional() });

export interface Target {
  env: Env;
  workspace: string;
  name: string;
  add: boolean;
  author: Author;
}

type Uploaded = z.output<typeof uploadedShape>;

const MOST_DRAINED = 3 * MAX_UPLOAD_BYTES;
const TOO_LARGE = `One request carries at most ${describeSize(MAX_UPLOAD_BYTES)}. Start an import, and send the file in parts.`;

export async function commitUpload(
  { env, workspace, name, add, author }: Target,
  file: DatasetFile,
): Promise<Uploaded> {
  const dataset = await workspaceOf(env, workspace).datasets.upload(name, file, add, author);
  return { ...dataset, notes: file.notes, failed: file.failed ?? [] };
}

/** Reads the file in a request's body into a dataset. */
export async function receive(
  target: Target,
  request: Request | undefined,
  { filename, ...settings }: z.output<typeof uploadShape>,
): Promise<Uploaded> {
  const size = Number(request?.headers.get("Content-Length"));
  const file = {
    name: filename ?? target.name,
    settings,
    size,
    mediaType: request?.headers.get("Content-Type") ?? undefined,
  };
  const body = chunksOf(request?.body ?? null)[Symbol.asyncIterator]();
  // Has no `return`, so a reader that stops early leaves the rest to be read.
  const upTo = (limit: number) =>
    atMost({ [Symbol.asyncIterator]: () => ({ next: () => body.next() }) }, limit, TOO_LARGE);
  try {
    if (size > MAX_UPLOAD_BYTES) throw tooLarge(TOO_LARGE);
    return await commitUpload(target, await ingest(target.env, target.workspace, file, upTo(MAX_UPLOAD_BYTES)));
  } catch (error) {
    // A client that is answered while it is still sending sees a broken pipe, and not the cause.
    if (size <= MOST_DRAINED) await Array.fromAsync(upTo(MOST_DRAINED), () => 0).catch(() => {});
    throw error;
  }
}
