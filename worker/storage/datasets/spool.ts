import { concat, evenChunks, peek, sourceOf } from "../../formats/bytes.ts";
import type { Chunks, Source } from "../../formats/contract.ts";
import { MIB } from "../../formats/limits.ts";
import type { Bucket } from "../bucket.ts";

const SPOOL_PART_BYTES = 4 * MIB;

/** A file kept in R2 as numbered parts, all of one size but the last. */
export interface Parts {
  folder: string;
  size: number;
  partSize: number;
}

export const partKey = (folder: string, index: number): string => `${folder}/parts/${index}`;

/** Reads a native stream in large pieces, which is several times as fast as its default reader. */
export async function* chunksOf(stream: ReadableStream | null): Chunks {
  if (!stream) return;
  const reader = stream.getReader({ mode: "byob" });
  try {
    for (;;) {
      const { done, value } = await reader.readAtLeast(MIB, new Uint8Array(MIB));
      if (value?.length) yield value;
      if (done) return;
    }
  } finally {
    reader.releaseLock();
  }
}

export const partsSource = (bucket: Bucket, { folder, size, partSize }: Parts): Source => ({
  size,
  async *chunks() {
    for (let index = 0; index * partSize < size; index++) {
      for (let offset = 0; offset < Math.min(partSize, size - index * partSize); offset += SPOOL_PART_BYTES) {
        yield bucket.bytes(partKey(folder, index), { offset, length: SPOOL_PART_BYTES });
      }
    }
  },
  async slice(start, end) {
    const pieces: Uint8Array[] = [];
    for (let at = start; at < Math.min(end, size); at += pieces.at(-1)?.length ?? Infinity) {
      const offset = at % partSize;
      pieces.push(
        await bucket.bytes(partKey(folder, Math.floor(at / partSize)), {
          offset,
          length: Math.min(end - at, partSize - offset),
        }),
      );
    }
    return concat(pieces);
  },
});

export async function storeParts(bucket: Bucket, folder: string, chunks: Chunks): Promise<Parts> {
  let [index, size] = [0, 0];
  for await (const part of evenChunks(chunks, SPOOL_PART_BYTES)) {
    await bucket.put(partKey(folder, index++), part);
    size += part.length;
  }
  return { folder, size, partSize: SPOOL_PART_BYTES };
}

/** Makes a stream readable more than once: in memory if it is small, and otherwise in parts below the folder. */
export async function spool(bucket: Bucket, folder: string, chunks: Chunks): Promise<Source> {
  const [first = new Uint8Array(), all] = await peek(evenChunks(chunks, SPOOL_PART_BYTES));
  return first.length < SPOOL_PART_BYTES ? sourceOf(first) : partsSource(bucket, await storeParts(bucket, folder, all));
}
