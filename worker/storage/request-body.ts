import { Buffer } from "node:buffer";
import { Refusal } from "../pipeline/refusal.ts";

/** A request's whole body. Refuses with 413 as soon as it passes the limit, whatever length it declares. */
export async function readBytes(request: Request, mostBytes: number): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of request.body ?? []) {
    bytes += chunk.length;
    if (bytes > mostBytes)
      throw new Refusal(413, "too_large", `The body may be at most ${mostBytes.toLocaleString("en")} bytes.`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Drops a byte-order mark. */
export const textOf = (body: Uint8Array): string => new TextDecoder().decode(body);

export const readText = async (request: Request, mostBytes: number): Promise<string> =>
  textOf(await readBytes(request, mostBytes));
