import { pipeline, Readable, type Transform } from "node:stream";
import * as zlib from "node:zlib";
import type { CompressionCodec } from "hyparquet";
import { peek } from "../../bytes.ts";
import type { Chunks } from "../../contract.ts";
import { USUAL_PARQUET_PAGE_BYTES } from "../../limits.ts";
import type { Hold } from "./allowance.ts";
import { Cursor, PIECE_BYTES } from "./cursor.ts";
import { unsnap } from "./snappy.ts";

/** A stretch of the file. */
export interface Stored {
  size: number;
  chunks(): Chunks;
}

interface Codec {
  /** How much of its output the decoder keeps, by the stream's first bytes. */
  window(head: Uint8Array): number;
  open(options: { chunkSize: number }): Transform;
  whole(bytes: Uint8Array, options: { maxOutputLength: number }): Uint8Array;
}

const NATIVE: Partial<Record<CompressionCodec, Codec>> = {
  GZIP: { window: () => 2 ** 15, open: zlib.createGunzip, whole: zlib.gunzipSync },
  BROTLI: {
    window: ([bits = 0]) => 2 ** (bits & 1 ? 17 + ((bits >> 1) & 7) : 16),
    open: zlib.createBrotliDecompress,
    whole: zlib.brotliDecompressSync,
  },
  ZSTD: {
    window: ([, , , , flags = 0, bits = 0]) => (flags & 32 ? Infinity : 2 ** (7 + (bits >> 3)) * (8 + (bits & 7))),
    open: zlib.createZstdDecompress,
    whole: zlib.zstdDecompressSync,
  },
};

async function* decompress(stored: Stored, codec: CompressionCodec, size: number, hold: Hold): Chunks {
  if (codec === "UNCOMPRESSED") return yield* stored.chunks();
  const input = () => new Cursor(stored.chunks(), stored.size);
  if (codec === "SNAPPY") return yield* unsnap(input, size, hold);
  const native = NATIVE[codec];
  if (!native) throw new Error(`compression by ${codec}`);
  // A stream for each page would take twice as long on a file of many small ones.
  if (Math.max(size, stored.size) <= USUAL_PARQUET_PAGE_BYTES) {
    hold("compression window", size);
    return yield native.whole(await input().take(stored.size), { maxOutputLength: size + 1 });
  }
  const [head = new Uint8Array(), chunks] = await peek(stored.chunks());
  hold("compression window", Math.min(native.window(head), size));
  yield* pipeline(Readable.from(chunks, { highWaterMark: 1 }), native.open({ chunkSize: PIECE_BYTES }), () => {});
}

/** A page's bytes, decompressed as they are asked for. */
export const bodyOf = (stored: Stored, codec: CompressionCodec, size: number, hold: Hold): Cursor =>
  new Cursor(decompress(stored, codec, size, hold), size, codec === "SNAPPY");
