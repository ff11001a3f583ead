import { Refusal } from "../pipeline/refusal.ts";

const MAX_JSON_BYTES = 10 * 2 ** 20;

/** The body as text, refused as soon as it is known to be too long. */
export async function readText(request: Request, limit = MAX_JSON_BYTES): Promise<string> {
  const tooLarge = () =>
    new Refusal(413, "too_large", `This body may be at most ${limit / 2 ** 20} MiB. Upload larger data as a dataset.`);
  const declared = request.headers.get("Content-Length");
  if (Number(declared) > limit) throw tooLarge();
  if (declared !== null || !request.body) return request.text();
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of request.body as ReadableStream<Uint8Array>) {
    size += chunk.length;
    if (size > limit) throw tooLarge();
    chunks.push(chunk);
  }
  return new Blob(chunks).text();
}
