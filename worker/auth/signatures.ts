const encoder = new TextEncoder();

/** HMAC-SHA-256. */
export async function hmac(secret: Uint8Array, message: Uint8Array): Promise<Uint8Array> {
  const key = await crypto.subtle.importKey("raw", secret, { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  return new Uint8Array(await crypto.subtle.sign("HMAC", key, message));
}

/** Under the service's secret. */
export const sign = (env: Env, text: string): Promise<Uint8Array> =>
  hmac(encoder.encode(env.AUTH_SECRET), encoder.encode(text));

/** Takes the same time wherever two texts of one length differ. */
export function sameSecret(given: string, expected: string): boolean {
  const [a, b] = [encoder.encode(given), encoder.encode(expected)];
  return a.length === b.length && crypto.subtle.timingSafeEqual(a, b);
}
