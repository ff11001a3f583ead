import { hasRightToLeft, inReadingOrder, type Placed } from "./direction.ts";
import { mapBox, union, type Box, type Matrix } from "./geometry.ts";
import type { Pdfium } from "./pdfium.ts";

export interface Line {
  text: string;
  box: Box;
}

/** Stands for a glyph whose character the file does not tell. */
export const UNREADABLE = "\uFFFD";

const SOFT_HYPHEN = "\u00AD";

/** In points. */
const WORD_GAP = 2;

/** PDFium ends a line after a superscript. */
const continues = (line: Box, next: Box): boolean =>
  next.top < line.bottom && next.bottom > line.top && Math.abs(next.left - line.right) < 4 * WORD_GAP;

/** A page's lines of text, in the order in which the file draws them, which is nearly always reading order. */
export function readLines({ call, out, results }: Pdfium, page: number, toShown: Matrix): Line[] {
  const chars = call.FPDFText_LoadPage(page);
  const lines: Line[] = [];
  let placed: Placed[] = [];
  let box: Box | undefined;
  const endLine = (): void => {
    const drawn = placed.map(({ char }) => char).join("");
    const text = hasRightToLeft(drawn) ? inReadingOrder(placed) : drawn;
    const last = lines.at(-1);
    if (box && last && continues(last.box, box)) {
      last.text += (box.left - last.box.right > WORD_GAP ? " " : "") + text.trim();
      last.box = union(last.box, box);
    } else if (box) lines.push({ text: text.trim(), box });
    placed = [];
    box = undefined;
  };
  for (let index = 0, count = call.FPDFText_CountChars(chars); index < count; index++) {
    const code = call.FPDFText_GetUnicode(chars, index);
    const unmapped = call.FPDFText_HasUnicodeMapError(chars, index) === 1;
    if (!unmapped && (code === 10 || code === 13)) endLine();
    else if (!unmapped && (code === 9 || code === 32)) placed.push({ char: " " });
    else if (call.FPDFText_IsHyphen(chars, index) === 1) placed.push({ char: SOFT_HYPHEN });
    else {
      const char = code < 32 || code > 0x10ffff ? UNREADABLE : String.fromCodePoint(code);
      call.FPDFText_GetCharBox(chars, index, out, out + 8, out + 16, out + 24);
      const view = results();
      const glyph = mapBox(
        toShown,
        view.getFloat64(0, true),
        view.getFloat64(16, true),
        view.getFloat64(8, true),
        view.getFloat64(24, true),
      );
      placed.push({ char, x: (glyph.left + glyph.right) / 2 });
      box = box ? union(box, glyph) : glyph;
    }
  }
  endLine();
  call.FPDFText_ClosePage(chars);
  const whole = lines.map((line) => line.text).join("\n");
  return lines.map((line) => ({ ...line, text: tidy(line.text, whole) }));
}

/** Spells out ligatures, and joins a word broken at a line's end, keeping the hyphen if the page spells it so elsewhere. */
const tidy = (text: string, page: string): string =>
  text
    .replaceAll(/(\p{L}{0,40})\u00AD(\p{L}{0,40})/gu, (_, a: string, b: string) =>
      page.includes(`${a}-${b}`) ? `${a}-${b}` : a + b,
    )
    .replaceAll(/[\uFB00-\uFB06]/g, (ligature) => ligature.normalize("NFKC"))
    .replaceAll(/\u0338([=∈≡<>≤≥⊂⊆∼])/g, (_, sign: string) => `${sign}\u0338`.normalize())
    .toWellFormed();
