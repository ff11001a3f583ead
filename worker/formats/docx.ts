import mammoth from "mammoth";
import { unreadable } from "./contract.ts";
import { htmlText } from "./html.ts";
import { MAX_DOCX_XML_BYTES } from "./limits.ts";
import { officeXml } from "./office.ts";

export async function docxText(bytes: Uint8Array): Promise<string> {
  const buffer = officeXml(bytes, "DOCX", MAX_DOCX_XML_BYTES);
  // The library's build for Node reads `buffer`, and the one that the Worker bundles reads `arrayBuffer`.
  const input = { buffer, arrayBuffer: buffer } as unknown as Parameters<typeof mammoth.convertToHtml>[0];
  const { value } = await mammoth
    .convertToHtml(input, { convertImage: mammoth.images.imgElement(async () => ({ src: "" })) })
    .catch(() => Promise.reject(unreadable("This is not a Word document, or it is damaged.")));
  return htmlText(value);
}
