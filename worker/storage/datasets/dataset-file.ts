import { mergeSchemas, type Schema } from "../../fields/types.ts";
import { unreadable } from "../../formats/contract.ts";
import type { FormatName, Settings } from "../../formats/settings.ts";
import type { Manifest } from "../manifest.ts";

/**
 * The rows that one file, or one run, gave a dataset. It never changes, and owns what lies under
 * `datasets/<id>`: its shards, and every file that its rows refer to.
 */
export interface DatasetFile extends Manifest {
  name: string;
  /** Left out for rows that came from no file. */
  format?: FormatName;
  /** Of the file as it was given. */
  size: number;
  settings: Settings;
  notes: string[];
  /** The files of a zip that could not be read. */
  failed?: { name: string; message: string }[];
  /** From a run that may be tried again, whose rows would then take its place. */
  provisional?: boolean;
  url?: string;
  addedAt: number;
}

export const ownerOf = (file: string): string => `datasets/${file}`;

interface Totals {
  rows: number;
  bytes: number;
  files: number;
  urls: number;
  fields: Schema;
}

/** A file with no rows makes no field nullable. Its own fields count only while there are no rows at all. */
export const totalsOf = (
  files: DatasetFile[],
  start: Totals = { rows: 0, bytes: 0, files: 0, urls: 0, fields: [] },
): Totals =>
  files.reduce(
    (sum, file) => ({
      rows: sum.rows + file.rows,
      bytes: sum.bytes + file.bytes,
      files: sum.files + 1,
      urls: sum.urls + (file.url ? 1 : 0),
      fields: sum.rows === 0 ? file.fields : file.rows === 0 ? sum.fields : mergeSchemas(sum.fields, file.fields),
    }),
    { rows: start.rows, bytes: start.bytes, files: start.files, urls: start.urls, fields: start.fields },
  );

export function assertNotBlank(file: DatasetFile): DatasetFile {
  if (file.rows === 0 && file.fields.length === 0) throw unreadable(`${file.name}: The file holds no rows.`);
  return file;
}
