import { pipeline, Readable, type Transform } from "node:stream";
import { createGunzip } from "node:zlib";
import { Refusal } from "../pipeline/refusal.ts";
import { CHUNK_BYTES, evenChunks, hasMark, peek } from "./bytes.ts";
import { assertGrowth, unreadable, type Chunks } from "./contract.ts";

/** A file's bytes in even chunks, decompressed if they are gzipped, whatever the file is called. */
export async function* plainChunks(raw: Chunks): Chunks {
  const [first, chunks] = await peek(evenChunks(raw));
  yield* first && hasMark(first, "\x1f\x8b") ? evenChunks(gunzip(chunks)) : chunks;
}

/** What comes out of one of zlib's streams. */
export const through = (zlib: Transform, chunks: Chunks): Chunks =>
  pipeline(Readable.from(chunks, { highWaterMark: 1 }), zlib, () => {});

/** By zlib, because `DecompressionStream` does not read on past the first of several joined files. */
async function* gunzip(chunks: Chunks): Chunks {
  const zlib = createGunzip({ chunkSize: CHUNK_BYTES });
  let plain = 0;
  try {
    for await (const chunk of through(zlib, chunks)) {
      plain += chunk.length;
      assertGrowth(zlib.bytesWritten, plain, "Upload it uncompressed.");
      yield chunk;
    }
  } catch (error) {
    if (error instanceof Refusal || !zlib.errored || !("errno" in zlib.errored)) throw error;
    throw unreadable(`The gzip data is damaged or cut short (${zlib.errored.message}).`);
  }
}
