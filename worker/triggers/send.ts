import { assertOutbound, OutboundRefused } from "../models/outbound.ts";
import { signedHeaders } from "./standard-webhooks.ts";

export const TIME_OUT_MS = 15_000;

/** Seconds between attempts: about three days in all. */
const DELAYS = [2, 10, 60, 300, 1800, 7200, 18_000, 36_000, 50_400, 72_000, 86_400];

/** Milliseconds until the next attempt, with jitter, or nothing once all have been made. */
export function retryDelay(attemptsMade: number, retryAfterMs: number): number | undefined {
  const seconds = DELAYS[attemptsMade - 1];
  if (seconds === undefined) return undefined;
  return Math.round(Math.max(seconds * (800 + 400 * Math.random()), Math.min(retryAfterMs, 86_400_000)));
}

export interface Outcome {
  status?: number;
  /** Set unless the receiver answered 2xx. */
  error?: string;
  /** Trying again would not help. */
  final?: boolean;
  retryAfterMs?: number;
}

/** Posts one message as Standard Webhooks has it, with a signature for each secret. It follows no redirect (T3). */
export async function sendNotice(env: Env, url: string, secrets: string[], id: string, body: string): Promise<Outcome> {
  const headers = {
    "content-type": "application/json",
    "user-agent": "Sluice",
    ...(await signedHeaders(secrets, id, body)),
  };
  const signal = AbortSignal.timeout(TIME_OUT_MS);
  let response: Response;
  try {
    response = await fetch(assertOutbound(url, { local: Boolean(env.LOCAL) }), {
      method: "POST",
      headers,
      body,
      redirect: "manual",
      signal,
    });
    await response.body?.cancel();
  } catch (error) {
    if (error instanceof OutboundRefused) return { error: error.message, final: true };
    return { error: signal.aborted ? `No answer within ${TIME_OUT_MS / 1000} seconds.` : "Could not connect." };
  }
  const { ok, status } = response;
  if (ok) return { status };
  if (status === 410) return { status, error: "The receiver answered 410, so the notice was turned off.", final: true };
  const error = `The receiver answered ${status}.${status < 400 ? " Redirects are not followed." : ""}`;
  return { status, error, retryAfterMs: Number(response.headers.get("retry-after")) * 1000 || 0 };
}
