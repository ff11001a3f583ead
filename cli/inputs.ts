import { createReadStream, openAsBlob, readdirSync, statSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { MAX_UPLOAD_BYTES } from "../worker/formats/limits.ts";
import type { Api } from "./api.ts";
import { Failure } from "./failure.ts";

export interface InputFile {
  path: string;
  filename: string;
}

function filesAt(path: string): InputFile[] {
  const found = statSync(path);
  if (found.isFile()) return [{ path, filename: basename(path) }];
  if (!found.isDirectory()) throw new Failure(`${path} is neither a file nor a folder. Save it as a file first.`);
  const inside = readdirSync(path, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const names = inside
    .map(({ parentPath, name }) => relative(path, join(parentPath, name)))
    .filter((name) => !/(^|[\\/])\./.test(name));
  if (names.length === 0) throw new Failure(`${path} holds no files.`);
  return names.toSorted().map((filename) => ({ path: join(path, filename), filename }));
}

/** The files of each dataset, from `NAME=FILE` arguments. A name may come again, and a file may be a folder. */
export function readInputs(given: string[], datasets: string[]): Map<string, InputFile[]> {
  const inputs = new Map<string, InputFile[]>();
  for (const argument of given) {
    const [, name, path] = /^([^=]+)=(.+)$/s.exec(argument) ?? [];
    if (!name || !path) throw new Failure(`--input takes NAME=FILE, not ${argument}.`);
    if (!datasets.includes(name))
      throw new Failure(`The pipeline reads no dataset "${name}". It reads: ${datasets.join(", ") || "none"}.`);
    const files = inputs.get(name) ?? [];
    // A file replaces another of its name in a dataset.
    for (const file of filesAt(path)) {
      const taken = files.some(({ filename }) => filename === file.filename);
      files.push(taken ? { ...file, filename: `${files.length + 1}/${file.filename}` } : file);
    }
    inputs.set(name, files);
  }
  return inputs;
}

async function sendInParts(
  api: Api,
  file: { name: string; filename: string },
  path: string,
  size: number,
): Promise<string[]> {
  const { id, parts, partSize } = await api.call("POST W/datasets/:name/imports", { ...file, size, add: true });
  for (let part = 1; part <= parts; part++) {
    // Node cannot slice a file's Blob past 4 GiB.
    const bytes = await buffer(
      createReadStream(path, { start: (part - 1) * partSize, end: part * partSize - 1, highWaterMark: 2 ** 20 }),
    );
    await api.call("PUT W/imports/:import/parts/:part", { import: id, part }, new Blob([bytes]));
  }
  let state = await api.call("POST W/imports/:import/complete", { import: id });
  while (state.status === "reading")
    state = await sleep(200).then(() => api.call("GET W/imports/:import", { import: id }));
  if (state.status !== "succeeded")
    throw new Failure(state.error?.message ?? `The import of ${file.filename} was ${state.status}.`);
  return state.notes;
}

/** Adds a file to a dataset, and gives what was assumed in reading it. `settings` are those of an upload. */
export async function upload(
  api: Api,
  name: string,
  { path, filename }: InputFile,
  settings: object,
): Promise<string[]> {
  const { size } = statSync(path);
  const file = { ...settings, name, filename };
  const { notes, failed = [] } =
    size > MAX_UPLOAD_BYTES
      ? { notes: await sendInParts(api, file, path, size) }
      : await api.call("POST W/datasets/:name/files", file, await openAsBlob(path));
  if (failed.length > 0) throw new Failure(failed.map((each) => `${path}: ${each.name}: ${each.message}`).join("\n"));
  return notes;
}

/** Says each note once, with the first file that has it. */
export function printNotes(noted: { path: string; note: string }[]): void {
  for (const [note, [first, ...others]] of Map.groupBy(noted, (each) => each.note))
    console.error(`${first!.path}${others.length > 0 ? ` and ${others.length} more` : ""}: ${note}`);
}
