const encoder = new TextEncoder();

const keyOf = (env: Env): Promise<CryptoKey> =>
  crypto.subtle.importKey("raw", encoder.encode(env.AUTH_SECRET), { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);

/** HMAC-SHA-256 under the service's secret. */
export const sign = async (env: Env, text: string): Promise<Uint8Array> =>
  new Uint8Array(await crypto.subtle.sign("HMAC", await keyOf(env), encoder.encode(text)));

/** Takes the same time wherever two texts of one length differ. */
export function sameSecret(given: string, expected: string): boolean {
  const [a, b] = [encoder.encode(given), encoder.encode(expected)];
  return a.length === b.length && crypto.subtle.timingSafeEqual(a, b);
}
