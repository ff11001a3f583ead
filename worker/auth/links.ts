import type { z } from "zod";
import { notFound, Refusal } from "../pipeline/refusal.ts";
import { sameSecret, sign } from "./signatures.ts";

const URL_SAFE = { alphabet: "base64url", omitPadding: true } as const;

const signatureOf = async (env: Env, payload: string) => (await sign(env, `link:${payload}`)).toBase64(URL_SAFE);

/** A token for a URL's path. Its holder can read the claims but not change them. `purpose` keeps kinds of link apart. */
export async function signLink<Claims extends { purpose: string }>(
  env: Env,
  claims: Claims,
  seconds: number,
): Promise<string> {
  const payload = new TextEncoder().encode(JSON.stringify([Date.now() + seconds * 1000, claims])).toBase64(URL_SAFE);
  return `${payload}~${await signatureOf(env, payload)}`;
}

/** Refuses with 404 a token that is forged or has claims of another shape, and with 410 one that has expired. */
export async function readLink<Claims extends { purpose: string }>(
  env: Env,
  token: string,
  shape: z.ZodType<Claims>,
): Promise<Claims> {
  const [payload = "", signature = ""] = token.split("~");
  if (!sameSecret(signature, await signatureOf(env, payload))) throw notFound("link");
  const [expiresAt, claims]: [number, unknown] = JSON.parse(
    new TextDecoder().decode(Uint8Array.fromBase64(payload, URL_SAFE)),
  );
  const parsed = shape.safeParse(claims);
  if (!parsed.success) throw notFound("link");
  if (expiresAt < Date.now()) throw new Refusal(410, "expired", "This link has expired. Ask for a new one.");
  return parsed.data;
}
