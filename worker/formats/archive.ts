import { Buffer } from "node:buffer";
import { crc32 as checksumOf, createInflateRaw } from "node:zlib";
import { Reader, ZipReader, type FileEntry } from "@zip.js/zip.js/lib/zip-core-custom.js";
import { CHUNK_BYTES, hasMark, readingFaults } from "./bytes.ts";
import { assertGrowth, tooLarge, unreadable, type Chunks, type Source } from "./contract.ts";
import { through } from "./gzip.ts";
import { describeSize, KIB, MAX_ARCHIVE_ENTRIES, MAX_WHOLE_ENTRY_BYTES, MIB } from "./limits.ts";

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

type Entry = Pick<
  FileEntry,
  "offset" | "compressedSize" | "uncompressedSize" | "compressionMethod" | "crc32" | "encrypted"
>;

const [STORED, DEFLATED] = [0, 8];
const HEADER_BYTES = 30;

/** An entry's bytes as they lie in the archive, after its own header, name and extra field. */
async function* packedChunks(reader: SourceReader, { offset, compressedSize }: Entry): Chunks {
  const header = Buffer.from(await reader.readUint8Array(offset, HEADER_BYTES));
  const start = offset + HEADER_BYTES + header.readUInt16LE(26) + header.readUInt16LE(28);
  for (let at = 0; at < compressedSize; at += CHUNK_BYTES)
    yield reader.readUint8Array(start + at, Math.min(CHUNK_BYTES, compressedSize - at));
}

/** Not through the library's streams, which in workerd hold on to a little memory for each chunk until the file ends. */
async function* checkedChunks(reader: SourceReader, entry: Entry): Chunks {
  const { compressionMethod, uncompressedSize } = entry;
  if (entry.encrypted) throw unreadable("It is protected by a password.");
  if (compressionMethod !== STORED && compressionMethod !== DEFLATED)
    throw unreadable("It is compressed by another method than Deflate. Make the zip again, with the usual settings.");
  const packed = packedChunks(reader, entry);
  const chunkSize = Math.min(CHUNK_BYTES, uncompressedSize + KIB);
  const isPlain = compressionMethod === STORED || entry.compressedSize === 0;
  let [size, checksum] = [0, 0];
  for await (const chunk of isPlain ? packed : through(createInflateRaw({ chunkSize }), packed)) {
    if ((size += chunk.length) > uncompressedSize) break;
    checksum = checksumOf(chunk, checksum);
    yield chunk;
  }
  if (size !== uncompressedSize || checksum !== entry.crc32) throw new Error("Its size or checksum is not as stated.");
}

function entrySource(reader: SourceReader, entry: Entry, blame: (error: unknown) => unknown): Source {
  async function* chunks() {
    try {
      yield* checkedChunks(reader, entry);
    } catch (error) {
      throw blame(error);
    }
  }
  async function gather() {
    const bytes = new Uint8Array(entry.uncompressedSize);
    let at = 0;
    for await (const chunk of chunks()) {
      bytes.set(chunk, at);
      at += chunk.length;
    }
    return bytes;
  }
  let whole: Promise<Uint8Array> | undefined;
  return {
    size: entry.uncompressedSize,
    chunks,
    async slice(start, end) {
      if (entry.uncompressedSize > MAX_WHOLE_ENTRY_BYTES)
        throw tooLarge(`Within a zip, it may be at most ${describeSize(MAX_WHOLE_ENTRY_BYTES)}.`);
      return (await (whole ??= gather())).subarray(start, end);
    },
  };
}

/** Keeps only these of an entry's properties, since all of them take 4 KB. */
function opener(reader: SourceReader, given: Entry, blame: (error: unknown) => unknown): () => Source {
  const { offset, compressedSize, uncompressedSize, compressionMethod, crc32, encrypted } = given;
  return () =>
    entrySource(reader, { offset, compressedSize, uncompressedSize, compressionMethod, crc32, encrypted }, blame);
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
  const reader = new SourceReader(source);
  let [size, packed] = [0, 0];
  try {
    for await (const entry of new ZipReader(reader).getEntriesGenerator()) {
      if (entry.directory) continue;
      assertGrowth(source.size, (size += entry.uncompressedSize));
      if (files.size >= MAX_ARCHIVE_ENTRIES)
        throw tooLarge(`It holds more than ${MAX_ARCHIVE_ENTRIES.toLocaleString("en")} files.`);
      if ((packed += entry.compressedSize) > source.size) throw new Error("Its files overlap.");
      files.set(entry.filename, opener(reader, entry, blame));
    }
  } catch (error) {
    throw blame(error);
  }
  return files;
}
