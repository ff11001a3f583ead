import { analyse } from "chardet";
import { unreadable } from "./contract.ts";

/** Below this, the detector is guessing, as it is on a few names and numbers. */
const SURE = 50;

/** Names the encoding of bytes that are not UTF-8. */
export function detectEncoding(bytes: Uint8Array): string {
  const start = Math.max(0, bytes.findIndex((byte) => byte > 127) - 1024) & ~3;
  const sample = bytes.subarray(start, start + 16_384);
  const guesses = analyse(sample);
  const [best] = guesses;
  if (best?.name.startsWith("UTF-") && best.confidence >= SURE) return best.name.toLowerCase();
  if (sample.includes(0)) throw unreadable("This is not text. If it is UTF-16, set `encoding` to `utf-16le`.");
  const western = guesses.find(({ name }) => name === "windows-1252" || name === "ISO-8859-1");
  const clear = best && best.confidence >= (western ? Math.max(SURE, western.confidence + 15) : 0);
  return clear ? best.name.toLowerCase() : "windows-1252";
}
