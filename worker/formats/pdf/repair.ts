import { zlibSync } from "fflate";
import { decodePDFRawStream, PDFArray, PDFDict, PDFName, PDFNumber, PDFParser, PDFRawStream } from "pdf-lib";

/** Makes pdf-lib's streams views of the file rather than copies: the file is held once, and they can be written to. */
class Shared extends Uint8Array {
  override slice(start?: number, end?: number): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.buffer, this.byteOffset, this.length).subarray(start, end);
  }
}

const MAPS_TO_NOTHING = /<[\da-f]+>\s*<0000>/i;

/** Glyphs of TeX's fonts, most of whose names PDFium does not know. Larger sizes add a suffix to the name. */
const TEX_GLYPHS = new Map(
  Object.entries({
    prime: "′",
    negationslash: "\u0338",
    summation: "∑",
    product: "∏",
    integral: "∫",
    radical: "√",
    parenleft: "(",
    parenright: ")",
    ceilingleft: "⌈",
    ceilingright: "⌉",
    floorleft: "⌊",
    floorright: "⌋",
    angbracketleft: "⟨",
    angbracketright: "⟩",
    bardbl: "‖",
    mapsto: "↦",
    lscript: "ℓ",
    epsilon1: "ϵ",
    emptyset: "∅",
    square: "□",
    Gamma: "Γ",
    Delta: "Δ",
    Theta: "Θ",
    Sigma: "Σ",
    Omega: "Ω",
  }),
);

/**
 * Some typesetters write `ToUnicode` maps that send ligatures and digits to U+0000, and symbols to the wrong
 * characters. Where such a font also names its glyphs, this overwrites the map, in place, with one that holds only
 * TeX's symbols, so that PDFium reads the other names. Says whether it changed anything.
 */
export async function mendBrokenMaps(file: Uint8Array): Promise<boolean> {
  const shared = new Shared(file.buffer as ArrayBuffer, file.byteOffset, file.length);
  const context = await PDFParser.forBytesWithOptions(shared, 5000).parseDocument();
  const fonts = context.enumerateIndirectObjects().flatMap(([, font]) => {
    if (!(font instanceof PDFDict)) return [];
    const map = font.lookup(PDFName.of("ToUnicode"));
    const encoding = font.lookup(PDFName.of("Encoding"));
    const names = encoding instanceof PDFDict && encoding.lookup(PDFName.of("Differences"));
    if (!(map instanceof PDFRawStream && names instanceof PDFArray)) return [];
    const broken = MAPS_TO_NOTHING.test(new TextDecoder().decode(decodePDFRawStream(map).decode()));
    return { map, broken, symbols: symbolsOf(names) };
  });
  if (!fonts.some(({ broken }) => broken)) return false;
  for (const { map, symbols } of fonts.filter((font) => font.broken || font.symbols.length > 0)) {
    const text = new TextEncoder().encode(`${symbols.length} beginbfchar ${symbols.join(" ")} endbfchar`);
    const mended = map.dict.has(PDFName.of("Filter")) ? zlibSync(text) : text;
    map.contents.fill(32);
    if (mended.length <= map.contents.length) map.contents.set(mended);
  }
  return true;
}

const hex = (code: number, digits: number): string => `<${code.toString(16).padStart(digits, "0")}>`;

/** The map's entries for those of a font's glyphs that are TeX's. A number in the list is the next name's code. */
function symbolsOf(names: PDFArray): string[] {
  let code = 0;
  return names.asArray().flatMap((item) => {
    code = item instanceof PDFNumber ? item.asNumber() - 1 : code + 1;
    const symbol = item instanceof PDFName && TEX_GLYPHS.get(item.decodeText().replace(/(display|text|bigg?)$/i, ""));
    return symbol ? `${hex(code, 2)} ${hex(symbol.charCodeAt(0), 4)}` : [];
  });
}
