import type { FileRef } from "../../fields/values.ts";
import { Refusal } from "../../pipeline/refusal.ts";
import { openArchive } from "../archive.ts";
import { tooLarge, unreadable, type Batch, type Reader, type Reading, type Source } from "../contract.ts";
import { imageType } from "../images.ts";
import { encodeRows, rowsOf } from "../lines.ts";
import { formatOf, formats, mediaTypeOf, overLimit } from "../readers.ts";

type Archive = Map<string, () => Source>;

/** What operating systems add to a folder. */
const CLUTTER = /(^|\/)(__MACOSX\/|\.[^/]|Thumbs\.db$|desktop\.ini$)/;

/** Reads a table twice, so that one which fails at its last line has given no rows. */
async function* readEntry(source: Source, reading: Reading): AsyncIterable<Batch> {
  const format = formatOf(reading.name);
  if (format === "zip") throw unreadable("A zip within a zip is not read.");
  if (source.size > formats[format].maxBytes) throw tooLarge(overLimit(format));
  const read = await formats[format].load();
  if (!formats[format].oneRow) for await (const { rows } of read(source, reading)) yield { rows: rows.slice(0, 0) };
  yield* read(source, reading);
}

/** A zip that Sluice wrote: its rows get their files back. */
async function* readExport(archive: Archive, rows: Source, reading: Reading): AsyncIterable<Batch> {
  const stored = new Map<string, FileRef>();
  for (const [path, open] of archive) {
    if (!path.startsWith("files/")) continue;
    const [file, name] = [open(), path.replace(/^files\/\w+-/, "")];
    stored.set(
      JSON.stringify(path),
      await reading.keep(file, name, imageType(await file.slice(0, 16)) ?? mediaTypeOf(name)),
    );
    yield { rows: [] };
  }
  for await (const batch of (await formats.jsonl.load())(rows, reading)) {
    const { text } = batch.lines ?? encodeRows(batch.rows);
    const linked = text.replace(/(?<!\\)"files\/[^"\\]+"(?!:)/g, (path) =>
      stored.has(path) ? JSON.stringify(stored.get(path)) : path,
    );
    yield { rows: rowsOf(new TextEncoder().encode(linked)) };
  }
}

/** The rows of every file, in the order of their names. One that cannot be read fails alone. */
export const read: Reader = async function* (source, reading) {
  const archive = await openArchive(source, "zip");
  const paths = [...archive.keys()]
    .filter((path) => !CLUTTER.test(path))
    .toSorted(new Intl.Collator("en", { numeric: true }).compare);
  const exported = archive.get("rows.jsonl");
  if (exported && paths.every((path) => /^(rows\.jsonl$|missing-files\.txt$|files\/\w{16}-)/.test(path)))
    return yield* readExport(archive, exported(), reading);
  const faults: string[] = [];
  for (const name of paths) {
    const entry = {
      ...reading,
      name,
      settings: { ...reading.settings, format: undefined },
      note: (message: string) => reading.note(`${name}: ${message}`),
    };
    try {
      yield* readEntry((archive.get(name) as () => Source)(), entry);
    } catch (error) {
      if (!(error instanceof Refusal) || error.body.code === "storage_quota") throw error;
      faults.push(`${name}: ${error.message}`);
      reading.fail(name, error.message);
    }
  }
  if (faults.length > 0 && faults.length === paths.length)
    throw unreadable(`None of its files could be read. ${faults[0]}`);
};
