import { atMost, concat } from "../formats/bytes.ts";

/** A request's whole body. Refuses with 413 as soon as it passes the limit, whatever length it declares. */
export async function readBytes(request: Request, mostBytes: number): Promise<Uint8Array> {
  if (!request.body) return new Uint8Array();
  const refusal = `The body may be at most ${mostBytes.toLocaleString("en")} bytes.`;
  return concat(await Array.fromAsync(atMost(request.body, mostBytes, refusal)));
}

/** Drops a byte-order mark. */
export const textOf = (body: Uint8Array): string => new TextDecoder().decode(body);

export const readText = async (request: Request, mostBytes: number): Promise<string> =>
  textOf(await readBytes(request, mostBytes));
