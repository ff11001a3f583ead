/** A character, and how far across the page its middle stands. A space has no place. */
export interface Placed {
  char: string;
  x?: number;
}

const RTL = String.raw`[[\p{sc=Hebrew}\p{sc=Arabic}\p{sc=Syriac}\p{sc=Thaana}]&&\p{L}]`;
const LTR = String.raw`[[\p{L}\p{N}]--${RTL}]`;

const RTL_LETTERS = new RegExp(RTL, "gv");
const RTL_RUNS = new RegExp(`${RTL}(?:[^\\p{L}]*${RTL})*`, "gv");
const LTR_RUNS = new RegExp(`${LTR}(?:[^${RTL}]*${LTR})*`, "gv");

const reversed = (text: string): string => Array.from(text).toReversed().join("");

export const hasRightToLeft = (text: string): boolean => text.search(RTL_LETTERS) >= 0;

/**
 * A line with Hebrew or Arabic in it, in reading order. PDFium turns some of its words round and not others, so this
 * starts from where the characters stand.
 */
export function inReadingOrder(line: Placed[]): string {
  const words: Required<Placed>[][] = [[]];
  for (const { char, x } of line) {
    if (x === undefined) words.push([]);
    else words.at(-1)?.push({ char, x });
  }
  const seen = words
    .filter((word) => word.length > 0)
    .map((word) => word.toSorted((a, b) => a.x - b.x))
    .toSorted(([a], [b]) => a!.x - b!.x)
    .map((word) => word.map(({ char }) => char).join(""))
    .join(" ");
  const mostly = 2 * (seen.match(RTL_LETTERS)?.length ?? 0) > (seen.match(/\p{L}/gu)?.length ?? 0);
  return mostly ? reversed(seen).replaceAll(LTR_RUNS, reversed) : seen.replaceAll(RTL_RUNS, reversed);
}
