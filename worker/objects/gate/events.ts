import { createParser } from "eventsource-parser";

/**
 * Sends its headers at once, and then each value as it resolves. A slow model thus takes up none of the caller's
 * six connections that may await headers, while the open response keeps this object in memory.
 */
export function eventResponse(values: Promise<unknown>[]): Response {
  const { readable, writable } = new IdentityTransformStream();
  const writer = writable.getWriter();
  const encoder = new TextEncoder();
  const sent = values.map(async (value, index) => {
    await writer.write(encoder.encode(`id: ${index}\ndata: ${JSON.stringify(await value)}\n\n`));
  });
  // The caller may have gone, and will then ask again.
  void Promise.allSettled(sent).then(() => writer.close().catch(() => undefined));
  return new Response(readable);
}

/** Not async, so that the message's text is let go as soon as it is sent. */
export const post = (stub: Fetcher, message: object): Promise<Response> =>
  stub.fetch("https://object/", { method: "POST", body: JSON.stringify(message) });

/** Reads an `eventResponse`. Resolves when it ends, whole or not. */
export async function readEvents<T>(
  response: Promise<Response>,
  onValue: (value: T, index: number) => void,
): Promise<void> {
  const parser = createParser({ onEvent: ({ id, data }) => onValue(JSON.parse(data) as T, Number(id)) });
  const decoder = new TextDecoder();
  for await (const chunk of (await response).body ?? []) parser.feed(decoder.decode(chunk, { stream: true }));
}
