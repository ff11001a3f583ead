import { assertOutbound, OutboundRefused } from "../../models/outbound.ts";
import { Refusal } from "../../pipeline/refusal.ts";

const MAX_REDIRECTS = 5;

export const failed = (message: string) => new Refusal(502, "fetch_failed", message);

export function checkUrl(address: string | URL, local: boolean, hop = 0): URL {
  try {
    return assertOutbound(address, { local });
  } catch (error) {
    if (!(error instanceof OutboundRefused)) throw error;
    throw new Refusal(422, "bad_url", `${hop > 0 ? "The URL redirects to one that is refused. " : ""}${error.message}`);
  }
}

/** Checks every hop before anything is sent to it (T3). */
export async function follow(
  address: string,
  local: boolean,
  send: (url: URL) => Promise<Response>,
): Promise<{ url: URL; response: Response }> {
  let url = checkUrl(address, local);
  for (let hop = 1; hop <= MAX_REDIRECTS + 1; hop++) {
    const response = await send(url);
    if (response.ok) return { url, response };
    await response.body?.cancel();
    const location = response.status >= 300 && response.status < 400 && response.headers.get("Location");
    if (!location) throw failed(`${url.host} answered with status ${response.status}.`);
    url = checkUrl(URL.parse(location, url.href) ?? "", local, hop);
  }
  throw failed(`The URL redirects more than ${MAX_REDIRECTS} times.`);
}
