/** What a faithful copy may change: case, spacing, ligatures, and the style of quotation marks and dashes. */
export const foldText = (text: string): string =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replaceAll("ς", "σ")
    .replaceAll(/[\s\u00AD\u200B]/g, "")
    .replaceAll(/[‘’“”"]/g, "'")
    .replaceAll(/[‐-―−]/g, "-");

/** Gives a function that finds where a quotation stands in the source, at or after an offset. */
export function quoteFinder(
  source: string,
): (quote: string, from?: number) => { start: number; end: number } | undefined {
  const folds = new Map<string, string>();
  const offsets: number[] = [];
  let folded = "";
  let offset = 0;
  for (const char of source) {
    const fold = folds.get(char) ?? foldText(char);
    folds.set(char, fold);
    folded += fold;
    while (offsets.length < folded.length) offsets.push(offset);
    offset += char.length;
  }
  return (quote, from = 0) => {
    const wanted = foldText(quote);
    const first = offsets.findIndex((one) => one >= from);
    const at = wanted && first >= 0 ? folded.indexOf(wanted, first) : -1;
    const start = offsets[at];
    const last = offsets[at + wanted.length - 1];
    if (start === undefined || last === undefined) return undefined;
    return { start, end: last + String.fromCodePoint(source.codePointAt(last) ?? 0).length };
  };
}
