import { sourceOf } from "./bytes.ts";
import { tooLarge, unreadable, type Reading } from "./contract.ts";
import { formatOf, formats, overLimit } from "./readers.ts";
import { isBinary, textBlocks } from "./text.ts";

type TextReading = Pick<Reading, "settings" | "note">;

async function plainText(bytes: Uint8Array, reading: TextReading): Promise<string> {
  const blocks = await Array.fromAsync(textBlocks(sourceOf(bytes).chunks(), reading, false), ({ text }) => text);
  const text = blocks.join("").replace(/\r\n?/g, "\n");
  if (isBinary(text)) throw unreadable("This is not a text file.");
  return text;
}

/** The text of a TXT, Markdown, HTML or DOCX file. Throws a `Refusal`, in words for the user, for any other. */
export async function documentText(
  bytes: Uint8Array,
  name: string,
  reading: TextReading = { settings: {}, note() {} },
): Promise<string> {
  const format = reading.settings.format ?? formatOf(name, "text/plain");
  const { label, maxBytes } = formats[format];
  if (bytes.length > maxBytes) throw tooLarge(overLimit(format));
  if (format === "txt" || format === "markdown") return plainText(bytes, reading);
  if (format === "html") return (await import("./html.ts")).htmlText(await plainText(bytes, reading));
  if (format === "docx") return (await import("./docx.ts")).docxText(bytes);
  throw unreadable(`A ${label} file is not a text document.`);
}
