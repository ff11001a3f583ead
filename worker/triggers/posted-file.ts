import type { Schema } from "../fields/types.ts";
import type { Row } from "../fields/values.ts";
import { sourceOf } from "../formats/bytes.ts";
import { tooLarge, unreadable, type Source } from "../formats/contract.ts";
import { describeSize, MIB } from "../formats/limits.ts";
import { rowsOf } from "../formats/lines.ts";
import type { Files } from "../pipeline/operator.ts";
import { admitFile, blame, readFile, type Incoming } from "../storage/datasets/ingest.ts";
import { MOST_ROWS } from "./posted-rows.ts";

/** The rows are held in memory, and a compressed file may give far more than its own size. */
const MOST_BYTES_READ = 20 * MIB;

export interface PostedFile extends Incoming {
  bytes: Uint8Array;
}

async function read(file: Incoming, source: Source, files: Files): Promise<Row[]> {
  const rows: Row[] = [];
  let room = MOST_BYTES_READ;
  const take = (bytes: number) => {
    if ((room -= bytes) >= 0 && rows.length <= MOST_ROWS) return;
    const most = `${MOST_ROWS.toLocaleString("en")} rows and ${describeSize(MOST_BYTES_READ)}`;
    throw tooLarge(`A posted file may give at most ${most}. Upload it as a dataset instead.`);
  };
  const keep = async (kept: Source, name: string, type: string) => {
    take(kept.size);
    return files.write(await kept.slice(0, kept.size), name, type);
  };
  const { batches, about } = readFile({ keep }, file, source);
  for await (const batch of batches) {
    const more = batch.lines ? rowsOf(batch.lines.bytes) : batch.rows;
    for (const row of more) rows.push(row);
    take(JSON.stringify(more).length);
  }
  const [failed] = about(source.size).failed ?? [];
  if (failed) throw unreadable(`${failed.name}: ${failed.message}`);
  return rows;
}

/** Reads a file as an upload would, but whole or not at all. A column that is text in the stored dataset stays text. */
export async function rowsOfFile({ bytes, ...file }: PostedFile, stored: Schema, files: Files): Promise<Row[]> {
  const source = sourceOf(bytes);
  try {
    const rows = await read(file, source, files);
    if (!/^[ct]sv$/.test(admitFile(file))) return rows;
    const converted = (name: string) =>
      rows.some((row) => Object.hasOwn(row, name) && typeof (row[name] ?? "") !== "string");
    const text = stored.filter(({ name, type }) => type.kind === "text" && converted(name)).map(({ name }) => name);
    if (text.length === 0) return rows;
    const settings = { ...file.settings, text: [...text, ...(file.settings.text ?? [])] };
    return await read({ ...file, settings }, source, files);
  } catch (error) {
    throw blame(file.name, error);
  }
}
