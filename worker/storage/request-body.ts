import { Refusal } from "../pipeline/refusal.ts";

/** A request's whole body. Refuses with 413 as soon as it passes the limit, whatever length it declares. */
export async function readBlob(request: Request, mostBytes: number): Promise<Blob> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of request.body ?? []) {
    bytes += chunk.length;
    if (bytes > mostBytes)
      throw new Refusal(413, "too_large", `The body may be at most ${mostBytes.toLocaleString("en")} bytes.`);
    chunks.push(chunk);
  }
  return new Blob(chunks);
}

/** Drops a byte-order mark, which workerd's `Blob.text` keeps. */
export const textOf = async (blob: Blob): Promise<string> => new TextDecoder().decode(await blob.bytes());

export const readText = async (request: Request, mostBytes: number): Promise<string> =>
  textOf(await readBlob(request, mostBytes));
