/** Thai, Lao, Myanmar, Khmer, Chinese and Japanese: scripts that put no space between words. */
const UNSPACED =
  /[\u0E00-\u0EFF\u1000-\u109F\u1780-\u17FF\u3001-\u30FF\u3400-\u9FFF\uF900-\uFAFF\uFF66-\uFF9F]|[\uD840-\uD888]/;

/** The segmenter slows down on long texts, so it gets pieces that end at a space or a stop where there is one. */
const PIECE = /[^\s。！？，]{1,1000}/gu;

let segmenter: Intl.Segmenter | undefined;

export const hasUnspacedScript = (text: string): boolean => UNSPACED.test(text);

/** A word is a run of characters between spaces or, in a script without spaces, what a dictionary says it is. */
export function splitWords(text: string): string[] {
  const runs = text.match(/\S+/g) ?? [];
  return UNSPACED.test(text) ? runs.flatMap((run) => (UNSPACED.test(run) ? segment(run) : run)) : runs;
}

function segment(run: string): string[] {
  segmenter ??= new Intl.Segmenter("und", { granularity: "word" });
  const words: string[] = [];
  for (const [piece] of run.matchAll(PIECE)) {
    for (const part of segmenter.segment(piece)) if (part.isWordLike) words.push(part.segment);
  }
  return words;
}

/** The length of `splitWords`, or `enough` if that is less. */
export function countWords(text: string, enough = Infinity): number {
  let count = 0;
  let inWord = false;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code > 32 && code < 0xe00 && code !== 0xa0) inWord = true;
    else if (code >= 0xe00 && UNSPACED.test(text.charAt(at))) return Math.min(splitWords(text).length, enough);
    else if (code !== 32 && /\S/.test(text.charAt(at))) inWord = true;
    else if (inWord) {
      if (++count >= enough) return enough;
      inWord = false;
    }
  }
  return Math.min(inWord ? count + 1 : count, enough);
}

/** The words in lower case and without punctuation, for telling whether two texts say the same. */
export function plainWords(text: string): string[] {
  const runs =
    text
      .normalize("NFKC")
      .toLowerCase()
      .match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];
  return UNSPACED.test(text) ? runs.flatMap((run) => (UNSPACED.test(run) ? segment(run) : run)) : runs;
}

/** Characters as Unicode counts them, so an emoji is one. */
export const countChars = (text: string): number =>
  text.length - (text.match(/[\uD800-\uDBFF][\uDC00-\uDFFF]/g)?.length ?? 0);
