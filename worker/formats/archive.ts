import { Reader, ZipReader, type FileEntry } from "@zip.js/zip.js/lib/zip-core-custom.js";
import { concat, hasMark, readingFaults } from "./bytes.ts";
import { tooLarge, unreadable, type Source } from "./contract.ts";
import {
  describeSize,
  KIB,
  MAX_ARCHIVE_ENTRIES,
  MAX_GZIP_RATIO,
  MAX_STREAM_BYTES,
  MAX_UPLOAD_BYTES,
  MAX_WHOLE_ENTRY_BYTES,
  MIB,
} from "./limits.ts";

/** Serves the library's small reads from one larger read. */
class SourceReader extends Reader<Source> {
  readonly #source: Source;
  #window: { start: number; bytes: Uint8Array } = { start: 0, bytes: new Uint8Array() };

  constructor(source: Source) {
    super(source);
    this.#source = source;
    this.size = source.size;
  }

  override async readUint8Array(start: number, length: number): Promise<Uint8Array<ArrayBuffer>> {
    const end = Math.min(start + length, this.size);
    if (length > 8 * MIB) throw tooLarge("Its list of files is too long.");
    let window = this.#window;
    if (start < window.start || end > window.start + window.bytes.length) {
      this.#window = window = { start, bytes: await this.#source.slice(start, Math.max(end, start + MIB)) };
    }
    return new Uint8Array(window.bytes.subarray(start - window.start, end - window.start));
  }
}

function entrySource(entry: FileEntry, blame: (error: unknown) => unknown): Source {
  async function* chunks() {
    if (entry.encrypted) throw unreadable("It is protected by a password.");
    const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
    const reader = readable.getReader();
    // The library checks the size that the archive states, and the checksum.
    const written = entry.getData(writable, { checkSignature: true, useWebWorkers: false }).then(
      () => undefined,
      (error: unknown) => (reader.cancel().catch(() => {}), blame(error)),
    );
    try {
      for (let next; !(next = await reader.read().catch(() => ({ done: true, value: undefined }) as const)).done;)
        yield next.value;
      const fault = await written;
      if (fault) throw fault;
    } finally {
      await reader.cancel().catch(() => {});
    }
  }
  let whole: Promise<Uint8Array> | undefined;
  return {
    size: entry.uncompressedSize,
    chunks,
    async slice(start, end) {
      if (entry.uncompressedSize > MAX_WHOLE_ENTRY_BYTES)
        throw tooLarge(`Within a zip, it may be at most ${describeSize(MAX_WHOLE_ENTRY_BYTES)}.`);
      return (await (whole ??= Array.fromAsync(chunks()).then(concat))).subarray(start, end);
    },
  };
}

/** The files of a zip, an XLSX or a DOCX, by path, each decompressed only as it is read. */
export async function openArchive(given: Source, label: string): Promise<Map<string, () => Source>> {
  if (hasMark(await given.slice(0, KIB), "\xd0\xcf\x11\xe0")) {
    throw unreadable(
      `It is protected by a password, or in the Office 97 format. Save it as ${label} with no password.`,
    );
  }
  const { source, blame } = readingFaults(given, () => `It is damaged, or not in the ${label} format.`);
  const files = new Map<string, () => Source>();
  const most = Math.min(MAX_STREAM_BYTES, Math.max(MAX_UPLOAD_BYTES, source.size * MAX_GZIP_RATIO));
  let size = 0;
  try {
    for await (const entry of new ZipReader(new SourceReader(source)).getEntriesGenerator()) {
      if (entry.directory) continue;
      if ((size += entry.uncompressedSize) > most)
        throw tooLarge(`It decompresses to more than ${describeSize(most)}.`);
      if (files.size >= MAX_ARCHIVE_ENTRIES)
        throw tooLarge(`It holds more than ${MAX_ARCHIVE_ENTRIES.toLocaleString("en")} files.`);
      files.set(entry.filename, () => entrySource(entry, blame));
    }
  } catch (error) {
    throw blame(error);
  }
  return files;
}
