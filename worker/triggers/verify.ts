import { bearerOf } from "../auth/credentials.ts";
import { sameSecret } from "../auth/signatures.ts";
import { Refusal } from "../pipeline/refusal.ts";
import { readBlob } from "../storage/request-body.ts";

const MOST_BODY_BYTES = 10 * 2 ** 20;

const refuse = (message: string) => new Refusal(401, "bad_signature", message);

/** The body of a post that is signed with one of the secrets as Standard Webhooks has it, or, if allowed, bears one. */
export async function verifiedBody(
  request: Request,
  secrets: string[],
  { bearer }: { bearer: boolean },
): Promise<string> {
  const token = bearer ? bearerOf(request) : undefined;
  if (token && secrets.some((secret) => sameSecret(token, secret)))
    return (await readBlob(request, MOST_BODY_BYTES)).text();
  if (!["id", "timestamp", "signature"].every((name) => request.headers.get(`webhook-${name}`))) {
    const other = bearer ? ", or send its secret as `Authorization: Bearer`" : "";
    throw refuse(`Sign the request with the headers webhook-id, webhook-timestamp and webhook-signature${other}.`);
  }

  const { Webhook, WebhookVerificationError } = await import("standardwebhooks");
  const bytes = await (await readBlob(request, MOST_BODY_BYTES)).bytes();
  let fault = "No matching signature found";
  for (const secret of secrets) {
    try {
      new Webhook(secret).verify(bytes, Object.fromEntries(request.headers), { jsonParse: false });
      return new TextDecoder().decode(bytes);
    } catch (error) {
      if (!(error instanceof WebhookVerificationError)) throw error;
      fault = error.message;
    }
  }
  throw refuse(`${fault}.`);
}
