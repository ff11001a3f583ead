import { pipeline, Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { Refusal } from "../pipeline/refusal.ts";
import { CHUNK_BYTES, evenChunks, hasMark, peek } from "./bytes.ts";
import { tooLarge, unreadable, type Chunks } from "./contract.ts";
import { describeSize, MAX_GZIP_RATIO, MAX_STREAM_BYTES, MAX_UPLOAD_BYTES } from "./limits.ts";

/** A file's bytes in even chunks, decompressed if they are gzipped, whatever the file is called. */
export async function* plainChunks(raw: Chunks): Chunks {
  const [first, chunks] = await peek(evenChunks(raw));
  yield* first && hasMark(first, "\x1f\x8b") ? evenChunks(gunzip(chunks)) : chunks;
}

/** By zlib, because `DecompressionStream` does not read on past the first of several joined files. */
async function* gunzip(chunks: Chunks): Chunks {
  const zlib = createGunzip({ chunkSize: CHUNK_BYTES });
  let plain = 0;
  try {
    for await (const chunk of pipeline(Readable.from(chunks, { highWaterMark: 1 }), zlib, () => {})) {
      plain += (chunk as Uint8Array).length;
      if (plain > MAX_STREAM_BYTES) throw tooLarge(`It decompresses to more than ${describeSize(MAX_STREAM_BYTES)}.`);
      if (plain > Math.max(MAX_UPLOAD_BYTES, zlib.bytesWritten * MAX_GZIP_RATIO)) {
        throw tooLarge(`It decompresses to more than ${MAX_GZIP_RATIO} times its size. Upload it uncompressed.`);
      }
      yield chunk;
    }
  } catch (error) {
    if (error instanceof Refusal || !zlib.errored || !("errno" in zlib.errored)) throw error;
    throw unreadable(`The gzip data is damaged or cut short (${zlib.errored.message}).`);
  }
}
