import { Buffer } from "node:buffer";
import { Refusal } from "../pipeline/refusal.ts";
import { tooLarge, unreadable, type Chunks, type Source } from "./contract.ts";
import { KIB } from "./limits.ts";

/** What a reader works on between two waits. */
export const CHUNK_BYTES = 256 * KIB;

export const concat = (parts: Uint8Array[]): Uint8Array =>
  parts.length === 1 && parts[0] ? parts[0] : Buffer.concat(parts);

/** UTF-8 as text. In workerd this is five times as fast as `TextDecoder`. */
export const textOf = ({ buffer, byteOffset, length }: Uint8Array): string =>
  Buffer.from(buffer, byteOffset, length).toString();

/** The same bytes in chunks of exactly one size, but for the last, however they arrived. */
export async function* evenChunks(chunks: Chunks | Iterable<Uint8Array>, size = CHUNK_BYTES): Chunks {
  let held: Uint8Array[] = [];
  let room = size;
  for await (let chunk of chunks) {
    while (chunk.length >= room) {
      yield concat([...held, chunk.subarray(0, room)]);
      chunk = chunk.subarray(room);
      [held, room] = [[], size];
    }
    if (chunk.length > 0) held.push(chunk);
    room -= chunk.length;
  }
  if (held.length > 0) yield concat(held);
}

export async function* atMost(chunks: Chunks, limit: number, message: string): Chunks {
  let bytes = 0;
  for await (const chunk of chunks) {
    if ((bytes += chunk.length) > limit) throw tooLarge(message);
    yield chunk;
  }
}

/** The first item, and all the items with that one among them. */
export async function peek<Item>(items: AsyncIterable<Item>): Promise<[Item | undefined, AsyncIterable<Item>]> {
  const iterator = items[Symbol.asyncIterator]();
  let next = await iterator.next();
  async function* all() {
    try {
      for (; !next.done; next = await iterator.next()) yield next.value;
    } finally {
      await iterator.return?.();
    }
  }
  return [next.done ? undefined : next.value, all()];
}

export const sourceOf = (bytes: Uint8Array): Source => ({
  size: bytes.length,
  chunks: () => evenChunks([bytes]),
  slice: async (start, end) => bytes.subarray(start, end),
});

export const streamOf = (chunks: Chunks): ReadableStream<Uint8Array> => {
  const iterator = chunks[Symbol.asyncIterator]();
  return new ReadableStream({
    async pull(controller) {
      const next = await iterator.next();
      if (next.done) controller.close();
      else controller.enqueue(next.value);
    },
    cancel: async () => void (await iterator.return?.()),
  });
};

/** Whether the bytes hold this ASCII or Latin-1 text at the offset. */
export const hasMark = (bytes: Uint8Array, mark: string, offset = 0): boolean =>
  mark.split("").every((char, i) => bytes[offset + i] === char.charCodeAt(0));

/** For a library that reads a source: `blame` makes its errors refusals, but not those of the storage behind it. */
export function readingFaults(given: Source, describe: (cause: string) => string) {
  let storageFault: unknown;
  const slice = (start: number, end: number) =>
    given.slice(start, end).catch((error: unknown) => Promise.reject((storageFault = error)));
  const blame = (error: unknown): unknown =>
    storageFault ??
    (error instanceof Refusal ? error : unreadable(describe(error instanceof Error ? error.message : "")));
  return { source: { ...given, slice }, blame };
}
