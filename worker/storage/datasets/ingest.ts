import { atMost } from "../../formats/bytes.ts";
import { tooLarge, type Batch, type Chunks, type Source } from "../../formats/contract.ts";
import { formatOf, formats, overLimit } from "../../formats/readers.ts";
import type { FormatName, Settings } from "../../formats/settings.ts";
import { Refusal } from "../../pipeline/refusal.ts";
import { ownerOf, type DatasetFile } from "./dataset-file.ts";
import { Draft, type About } from "./draft.ts";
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

const MOST_REMARKS = 100;

/** The batches of a file, and a function that describes the file once they are read. */
export function readFile(draft: Pick<Draft, "keep">, file: Incoming, source: Source) {
  const { name, settings, url } = file;
  const format = admitFile(file);
  const [notes, failed]: [Set<string>, NonNullable<DatasetFile["failed"]>] = [new Set(), []];
  async function* batches(): AsyncGenerator<Batch> {
    yield* (await formats[format].load())(source, {
      name,
      settings,
      keep: (...file) => draft.keep(...file),
      note: (message) => notes.size < MOST_REMARKS && notes.add(message),
      fail: (name, message) =>
        failed.push({ name: name.slice(-150), message: failed.length < MOST_REMARKS ? message : "" }),
    });
  }
  return {
    batches: batches(),
    about: (size: number): About => ({ name, format, size, settings, url, notes: [...notes], failed }),
  };
}

/** Reads a file as it arrives, and stores its rows. The result belongs to no dataset until it is committed. */
export function ingest(env: Env, workspace: string, file: Incoming, body: Chunks): Promise<DatasetFile> {
  const format = admitFile(file);
  let size = 0;
  async function* chunks() {
    for await (const chunk of atMost(body, formats[format].maxBytes, overLimit(format))) {
      size += chunk.length;
      yield chunk;
    }
  }
  return Draft.write(env, workspace, async (draft) => {
    const folder = `${ownerOf(draft.id)}/spool`;
    const source = formats[format].onePass
      ? ({ chunks } as Partial<Source> as Source)
      : await spool(draft.bucket, folder, chunks());
    const { batches, about } = readFile(draft, file, source);
    for await (const batch of batches) await draft.add(batch);
    if (!formats[format].onePass) await draft.bucket.deleteBelow(`${folder}/`);
    return about(size);
  }).catch((error: unknown) => Promise.reject(blame(file.name, error)));
}
