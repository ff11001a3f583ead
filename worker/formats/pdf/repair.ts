import { decodePDFRawStream, PDFDict, PDFName, PDFParser, PDFRawStream } from "pdf-lib";

/** Makes pdf-lib's streams views of the file rather than copies: the file is held once, and they can be written to. */
class Shared extends Uint8Array {
  override slice(start?: number, end?: number): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.buffer, this.byteOffset, this.length).subarray(start, end);
  }
}

const MAPS_TO_NOTHING = /<[\da-f]+>\s*<0000>/i;

/**
 * Some typesetters write `ToUnicode` maps that send ligatures and digits to U+0000. Where such a font also names its
 * glyphs, this blanks the map, in place, so that PDFium reads the names. Says whether it changed anything.
 */
export async function blankBrokenMaps(file: Uint8Array): Promise<boolean> {
  const shared = new Shared(file.buffer as ArrayBuffer, file.byteOffset, file.length);
  const context = await PDFParser.forBytesWithOptions(shared, 5000).parseDocument();
  const broken = context.enumerateIndirectObjects().flatMap(([, font]) => {
    if (!(font instanceof PDFDict)) return [];
    const map = font.lookup(PDFName.of("ToUnicode"));
    const encoding = font.lookup(PDFName.of("Encoding"));
    if (!(map instanceof PDFRawStream && encoding instanceof PDFDict && encoding.has(PDFName.of("Differences"))))
      return [];
    return MAPS_TO_NOTHING.test(new TextDecoder().decode(decodePDFRawStream(map).decode())) ? [map] : [];
  });
  for (const map of broken) map.contents.fill(32);
  return broken.length > 0;
}
