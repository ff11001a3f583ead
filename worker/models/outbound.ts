import ipaddr from "ipaddr.js";

/** Names that only a private network resolves. */
const PRIVATE_NAME = /^[^.]*$|\.(localhost|local|localdomain|internal|intranet|lan|home|corp|home\.arpa)$/;

export class OutboundRefused extends Error {}

/**
 * Checks a URL that a user gave, before anything is sent to it (T3), and throws `OutboundRefused` with the reason.
 * A public name that resolves to a private address is stopped by the platform's `global_fetch_strictly_public`.
 */
export function assertOutbound(address: string | URL, { local }: { local: boolean }): URL {
  const url = URL.parse(String(address));
  if (!url || !/^https?:$/.test(url.protocol)) throw new OutboundRefused("Give a full URL that begins with https://.");
  if (url.username || url.password) throw new OutboundRefused("The URL must not hold a user name or password.");

  const host = url.hostname.replace(/^\[|\]$|\.+$/g, "");
  const range = ipaddr.isValid(host) ? ipaddr.process(host).range() : undefined;
  if (range === "linkLocal") throw new OutboundRefused("A link-local address is never allowed.");
  if (local) return url;

  if (range ? range !== "unicast" : PRIVATE_NAME.test(host)) {
    throw new OutboundRefused(`${url.hostname} is not a public address. Only a local Sluice server can reach it.`);
  }
  if (url.protocol !== "https:") throw new OutboundRefused("The URL must begin with https://.");
  return url;
}
