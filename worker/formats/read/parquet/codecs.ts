import { pipeline, Readable, type Transform } from "node:stream";
import { createBrotliDecompress, createGunzip, createZstdDecompress } from "node:zlib";
import type { CompressionCodec } from "hyparquet";
import { peek } from "../../bytes.ts";
import type { Chunks } from "../../contract.ts";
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
}

const ZLIB: Partial<Record<CompressionCodec, Codec>> = {
  GZIP: { window: () => 2 ** 15, open: createGunzip },
  BROTLI: { window: ([bits = 0]) => 2 ** (bits & 1 ? 17 + ((bits >> 1) & 7) : 16), open: createBrotliDecompress },
  ZSTD: {
    window: ([, , , , flags = 0, bits = 0]) => (flags & 32 ? Infinity : 2 ** (7 + (bits >> 3)) * (8 + (bits & 7))),
    open: createZstdDecompress,
  },
};

async function* decompress(stored: Stored, codec: CompressionCodec, size: number, hold: Hold): Chunks {
  if (codec === "UNCOMPRESSED") return yield* stored.chunks();
  if (codec === "SNAPPY") return yield* unsnap(() => new Cursor(stored.chunks(), stored.size), size, hold);
  const zlib = ZLIB[codec];
  if (!zlib) throw new Error(`compression by ${codec}`);
  const [head = new Uint8Array(), chunks] = await peek(stored.chunks());
  hold("compression window", Math.min(zlib.window(head), size));
  yield* pipeline(Readable.from(chunks, { highWaterMark: 1 }), zlib.open({ chunkSize: PIECE_BYTES }), () => {});
}

/** A page's bytes, decompressed as they are asked for. */
export const bodyOf = (stored: Stored, codec: CompressionCodec, size: number, hold: Hold): Cursor =>
  new Cursor(decompress(stored, codec, size, hold), size);
