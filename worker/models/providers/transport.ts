import { DEFAULT_TIMEOUT_SECONDS } from "../endpoint.ts";
import type { Connection } from "./adapter.ts";
import { ProviderError, unreadable } from "./fault.ts";

const MOST_REPLY_BYTES = 32 * 2 ** 20;

/** `fetch` that follows no redirect (T3), and gives up on a body that passes the limit. */
export const send = (url: RequestInfo | URL, init?: RequestInit, mostBytes = MOST_REPLY_BYTES): Promise<Response> =>
  fetch(url, { ...init, redirect: "manual" }).then((response) => bounded(response, mostBytes));

async function bounded(response: Response, mostBytes: number): Promise<Response> {
  if (response.status >= 300 && response.status < 400) {
    await response.body?.cancel();
    const message = `The provider redirected the call (${response.status}), and Sluice follows no redirect; check the base URL.`;
    throw new ProviderError("endpoint", message);
  }
  const declared = response.headers.has("content-encoding") ? null : response.headers.get("content-length");
  if (!response.body || (declared !== null && Number(declared) <= mostBytes)) return response;
  let bytes = 0;
  const counting = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      bytes += chunk.length;
      if (bytes > mostBytes) stream.error(new ProviderError("request", "The provider's reply is too large."));
      else stream.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counting), response);
}

/**
 * Runs one exchange under the endpoint's time-out. It rejects with the caller's own abort reason, or else with a
 * `ProviderError` that never holds the key (T2).
 */
export async function guarded<T>(
  { apiKey, baseUrl, timeoutSeconds = DEFAULT_TIMEOUT_SECONDS }: Connection,
  outer: AbortSignal | undefined,
  exchange: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), timeoutSeconds * 1000);
  try {
    return await exchange(outer ? AbortSignal.any([outer, timeout.signal]) : timeout.signal);
  } catch (error) {
    outer?.throwIfAborted();
    if (timeout.signal.aborted)
      throw new ProviderError("timeout", `No whole reply came within the endpoint's time-out of ${timeoutSeconds} s.`);
    const known = providerErrorIn(error instanceof SyntaxError ? unreadable() : error);
    if (!known) throw new ProviderError("transient", `The connection to ${new URL(baseUrl).host} failed.`);
    const { kind, message, retryAfter } = known.fault;
    throw new ProviderError(
      kind,
      apiKey && apiKey.length > 3 ? message.replaceAll(apiKey, "[key]") : message,
      retryAfter,
    );
  } finally {
    clearTimeout(timer);
  }
}

/** The SDK wraps what its `fetch` throws. */
const providerErrorIn = (error: unknown): ProviderError | undefined =>
  error instanceof ProviderError ? error : error instanceof Error ? providerErrorIn(error.cause) : undefined;
