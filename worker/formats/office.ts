import { unzipSync, zipSync } from "fflate";
import { Refusal } from "../pipeline/refusal.ts";
import { hasMark } from "./bytes.ts";
import { tooLarge, unreadable } from "./contract.ts";
import { describeSize } from "./limits.ts";

/** An Office file with only its XML, which is known to fit the limit whatever sizes the archive claims. */
export function officeXml(bytes: Uint8Array, label: string, limit: number, check?: (name: string, xml: Uint8Array) => void): Uint8Array {
  if (hasMark(bytes, "\xd0\xcf\x11\xe0")) {
    throw unreadable(`It is protected by a password, or in the Office 97 format. Save it as ${label} with no password.`);
  }
  let size = 0;
  const filter = ({ name, originalSize }: { name: string; originalSize: number }) => {
    if (!/\.(xml|rels)$/.test(name)) return false;
    if ((size += originalSize) > limit) throw tooLarge(`It decompresses to more than ${describeSize(limit)}.`);
    return true;
  };
  try {
    const entries = unzipSync(bytes, { filter });
    for (const [name, xml] of Object.entries(entries)) check?.(name, xml);
    return zipSync(entries, { level: 0 });
  } catch (error) {
    throw error instanceof Refusal ? error : unreadable(`It is damaged, or not in the ${label} format.`);
  }
}
