import { atMost } from "../../formats/bytes.ts";
import { tooLarge, type Batch, type Chunks, type Source } from "../../formats/contract.ts";
import { formatOf, formats, overLimit } from "../../formats/readers.ts";
import type { FormatName, Settings } from "../../formats/settings.ts";
import { Refusal } from "../../pipeline/refusal.ts";
import { ownerOf, type DatasetFile } from "./dataset-file.ts";
import { Draft } from "./draft.ts";
import { spool } from "./spool.ts";

/** What is known of a file before it is read. */
export interface Incoming {
  name: string;
  settings: Settings;
  mediaType?: string;
  /** As its sender declares it. */
  size?: number;
  url?: string;
}

/** Puts the file's name before the cause of a refusal. */
export const blame = (name: string, error: unknown): unknown =>
  error instanceof Refusal && !error.message.startsWith(`${name}: `)
    ? new Refusal(error.status, error.body.code, `${name}: ${error.message}`)
    : error;

/** Gives the file's format, and refuses one that is unknown or too large before any of it is read. */
export function admitFile({ name, settings, mediaType, size = 0 }: Incoming): FormatName {
  try {
    const format = settings.format ?? formatOf(name, mediaType);
    if (size > formats[format].maxBytes) throw tooLarge(overLimit(format));
    return format;
  } catch (error) {
    throw blame(name, error);
  }
}

/** The batches of a file, whose notes gather in `notes`. */
export async function* readFile(draft: Draft, file: Incoming, source: Source, notes: Set<string>): AsyncGenerator<Batch> {
  const read = await formats[admitFile(file)].load();
  yield* read(source, { name: file.name, settings: file.settings, files: draft.files, note: (message) => notes.add(message) });
}

/** Reads a file as it arrives, and stores its rows. The result belongs to no dataset until it is committed. */
export function ingest(env: Env, workspace: string, file: Incoming, body: Chunks): Promise<DatasetFile> {
  const format = admitFile(file);
  const { name, settings, url } = file;
  let size = 0;
  async function* chunks() {
    for await (const chunk of atMost(body, formats[format].maxBytes, overLimit(format))) {
      size += chunk.length;
      yield chunk;
    }
  }
  return Draft.write(env, workspace, async (draft) => {
    const folder = `${ownerOf(draft.id)}/spool`;
    const source = formats[format].onePass ? ({ chunks } as Partial<Source> as Source) : await spool(draft.bucket, folder, chunks());
    const notes = new Set<string>();
    for await (const batch of readFile(draft, file, source, notes)) await draft.add(batch);
    if (!formats[format].onePass) await draft.bucket.deleteBelow(`${folder}/`);
    return { name, format, size, settings, url, notes: [...notes] };
  }).catch((error: unknown) => Promise.reject(blame(name, error)));
}
