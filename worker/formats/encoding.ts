import { analyse } from "chardet";
import { ambiguous, unreadable } from "./contract.ts";

const SAMPLE_BYTES = 16_384;

/** The detector ranks these on their ASCII letters, so a few accents tell it little. */
const LATIN = /^(windows-125[02478]|ISO-8859-[129]|ASCII)$/;

/** Names the encoding of bytes that are not valid UTF-8, where the detector has enough to go on. */
export function detectEncoding(bytes: Uint8Array): string {
  const start = Math.max(0, bytes.findIndex((byte) => byte > 127) - 1024) & ~3;
  const sample = bytes.subarray(start, start + SAMPLE_BYTES);
  const guesses = analyse(sample);
  const unicode = guesses.find(
    ({ name, confidence }) => name.startsWith("UTF-") && confidence >= (name === "UTF-8" ? 25 : 80),
  );
  if (unicode) return unicode.name.toLowerCase();
  if (sample.includes(0)) throw unreadable("This is not text. If it is UTF-16, set `encoding` to utf-16le.");

  const high = sample.filter((byte) => byte > 127).length;
  const inRuns = sample.filter((byte, i) => byte > 127 && (sample[i + 1] ?? 0) > 127).length;
  const isLatin = inRuns < 3 || inRuns < high / 3;
  const sure = guesses.find(({ name, confidence }) =>
    isLatin && LATIN.test(name)
      ? high >= 50 && confidence >= 50
      : !LATIN.test(name) && confidence >= (isLatin ? 90 : 30),
  );
  if (sure || isLatin)
    return sure?.name.toLowerCase().replace(/^(iso-8859-1|ascii)$/, "windows-1252") ?? "windows-1252";
  throw ambiguous(
    "It is not UTF-8, and too short to tell what it is. Set `encoding`, such as gb18030, shift_jis or windows-1251.",
  );
}
