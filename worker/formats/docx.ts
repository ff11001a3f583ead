import { Buffer } from "node:buffer";
import { zipSync } from "fflate";
import mammoth from "mammoth";
import { openArchive } from "./archive.ts";
import { sourceOf } from "./bytes.ts";
import { tooLarge, unreadable } from "./contract.ts";
import { assertFewTags, htmlText } from "./html.ts";
import { describeSize, MAX_DOCX_TEXT_BYTES, MAX_DOCX_XML_BYTES } from "./limits.ts";

const PARTS = /^word\/(document\d*|footnotes|endnotes|numbering)\.xml$|\.rels$/;

/** Fonts, spelling marks and revision ids are most of a document's XML, and its library would hold them all as a tree. */
const withoutStyling = (xml: string): string =>
  xml
    .replace(
      /<w:(rPr|tcPr|trPr|tblPr)>(?:<(?!\/?w:\1>)[^<>]*>)*<\/w:\1>|<w:(?:proofErr|bookmarkStart|bookmarkEnd|lastRenderedPageBreak|spacing|jc|ind)\b[^<>]*\/>| (?:w:rsid\w*|w14:\w+Id)="\w*"/g,
      "",
    )
    .replace(/<\/w:t><\/w:r><w:r><w:t(?: xml:space="preserve")?>/g, "");

export async function docxText(bytes: Uint8Array): Promise<string> {
  const parts: Record<string, Uint8Array> = {};
  let all = "";
  for (const [path, open] of await openArchive(sourceOf(bytes), "DOCX")) {
    if (!PARTS.test(path)) continue;
    const part = open();
    if (part.size > MAX_DOCX_XML_BYTES)
      throw tooLarge(`It decompresses to more than ${describeSize(MAX_DOCX_XML_BYTES)}.`);
    // Latin-1 keeps each byte as it is.
    const xml = withoutStyling(Buffer.from(await part.slice(0, part.size)).toString("latin1"));
    if ((all += xml).length > MAX_DOCX_TEXT_BYTES)
      throw tooLarge(`Its text is longer than ${describeSize(MAX_DOCX_TEXT_BYTES)}.`);
    parts[path] = Buffer.from(xml, "latin1");
  }
  assertFewTags(all);
  const buffer = zipSync(parts, { level: 0 });
  // The library's build for Node reads `buffer`, and the one that the Worker bundles reads `arrayBuffer`.
  const input = { buffer, arrayBuffer: buffer } as unknown as Parameters<typeof mammoth.convertToHtml>[0];
  const { value } = await mammoth
    .convertToHtml(input, { convertImage: mammoth.images.imgElement(async () => ({ src: "" })) })
    .catch(() => Promise.reject(unreadable("It is damaged, or not in the DOCX format.")));
  return htmlText(value);
}
