import { splitWords } from "../../fields/words.ts";

export interface Piece {
  start: number;
  end: number;
}

export interface Sizing {
  size: number;
  unit: "words" | "chars";
  overlap?: number;
}

/** Where to end a piece, best first: after a page or paragraph, a sentence, a line, a clause, a word. */
const BREAKS = [
  /\f|\n[^\S\n]{0,20}\n/g,
  /[.!?]["'”’)\]]{0,3}(?=\s)|[。！？]["'”’」』）]{0,3}/g,
  /\n/g,
  /[;:,](?=\s)|[；，、]/g,
  /\s/g,
];

/** Turns a count of units into an offset, and back. */
interface Ruler {
  offset(count: number): number;
  count(offset: number): number;
}

function wordRuler(text: string): Ruler {
  let end = 0;
  const starts = splitWords(text).map((word) => {
    const start = text.indexOf(word, end);
    end = start + word.length;
    return start;
  });
  let count = 0;
  return {
    offset: (words) => starts[words] ?? text.length,
    count(offset) {
      while (count > 0 && (starts[count - 1] ?? 0) >= offset) count--;
      while ((starts[count] ?? Infinity) < offset) count++;
      return count;
    },
  };
}

const charRuler = (text: string): Ruler => ({
  offset: (chars) =>
    chars >= text.length ? text.length : (text.codePointAt(chars - 1) ?? 0) > 0xffff ? chars - 1 : chars,
  count: (offset) => offset,
});

function lastBreak(text: string, from: number, to: number): number {
  const window = text.slice(from, to + 1);
  for (const pattern of BREAKS) {
    const ends = Array.from(window.matchAll(pattern), (match) => from + match.index + match[0].trimEnd().length);
    const end = ends.findLast((each) => each > from && each <= to);
    if (end !== undefined) return end;
  }
  return to;
}

function skipSpace(text: string, from: number): number {
  const solid = /\S/g;
  solid.lastIndex = from;
  return solid.exec(text)?.index ?? text.length;
}

/** Cuts a text into pieces of at most `size`, each at the best break in its second half. Only whitespace is left out. */
export function splitText(text: string, { size, unit, overlap = 0 }: Sizing): Piece[] {
  const ruler = unit === "words" ? wordRuler(text) : charRuler(text);
  const last = text.trimEnd().length;
  const pieces: Piece[] = [];
  for (let start = skipSpace(text, 0); start < last;) {
    const first = ruler.count(start);
    const limit = Math.max(ruler.offset(first + size), start + ((text.codePointAt(start) ?? 0) > 0xffff ? 2 : 1));
    const end =
      limit >= last ? last : lastBreak(text, Math.max(start, ruler.offset(first + ((size + overlap) >> 1))), limit);
    pieces.push({ start, end: start + text.slice(start, end).trimEnd().length });
    let next = overlap > 0 && end < last ? ruler.offset(ruler.count(end) - overlap) : end;
    if (unit === "chars" && next < end) next += Math.max(0, text.slice(next - 1, end).search(/\s/));
    start = skipSpace(text, next > start ? next : end);
  }
  return pieces;
}
