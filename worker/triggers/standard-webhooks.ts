// The standard's own library hashes in JavaScript, which was half of the time of a large post. The tests check against it.
import { Buffer } from "node:buffer";
import { bearerOf } from "../auth/credentials.ts";
import { hmac, sameSecret } from "../auth/signatures.ts";
import { Refusal } from "../pipeline/refusal.ts";
import { readBytes } from "../storage/request-body.ts";

const PREFIX = "whsec_";
const TOLERANCE_SECONDS = 300;
const MOST_BODY_BYTES = 10 * 2 ** 20;

export const newSecret = (): string => PREFIX + crypto.getRandomValues(new Uint8Array(24)).toBase64();

/** One for each secret. */
async function signatures(
  secrets: string[],
  id: string,
  timestamp: string,
  body: Uint8Array | string,
): Promise<string[]> {
  const message = Buffer.concat([
    Buffer.from(`${id}.${timestamp}.`),
    typeof body === "string" ? Buffer.from(body) : body,
  ]);
  return Promise.all(
    secrets.map(
      async (secret) => `v1,${(await hmac(Uint8Array.fromBase64(secret.slice(PREFIX.length)), message)).toBase64()}`,
    ),
  );
}

export async function signedHeaders(secrets: string[], id: string, body: string): Promise<Record<string, string>> {
  const timestamp = String(Math.floor(Date.now() / 1000));
  const signature = (await signatures(secrets, id, timestamp, body)).join(" ");
  return { "webhook-id": id, "webhook-timestamp": timestamp, "webhook-signature": signature };
}

const refuse = (message: string) => new Refusal(401, "bad_signature", message);

/** The body of a post that is signed with one of the secrets or, if that is allowed, bears one. */
export async function verifiedBody(
  request: Request,
  secrets: string[],
  { bearer }: { bearer: boolean },
): Promise<Uint8Array> {
  const token = bearer ? bearerOf(request) : undefined;
  if (token && secrets.some((secret) => sameSecret(token, secret))) return readBytes(request, MOST_BODY_BYTES);

  const [id, timestamp, given] = ["id", "timestamp", "signature"].map((name) => request.headers.get(`webhook-${name}`));
  if (!id || !timestamp || !given) {
    const other = bearer ? ", or send its secret as `Authorization: Bearer`" : "";
    throw refuse(`Sign the request with the headers webhook-id, webhook-timestamp and webhook-signature${other}.`);
  }
  if (!(Math.abs(Date.now() / 1000 - Number(timestamp)) <= TOLERANCE_SECONDS)) {
    throw refuse("webhook-timestamp must be in Unix seconds, and within five minutes of now.");
  }
  const body = await readBytes(request, MOST_BODY_BYTES);
  const expected = await signatures(secrets, id, timestamp, body);
  if (!given.split(" ").some((signature) => expected.some((each) => sameSecret(signature, each)))) {
    throw refuse(
      "The signature does not match. Sign the id, the timestamp and the exact bytes of the body, with this webhook's secret.",
    );
  }
  return body;
}
