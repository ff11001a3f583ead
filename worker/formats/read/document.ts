import { atMost, concat, sourceOf } from "../bytes.ts";
import { unreadable, type Reader } from "../contract.ts";
import { documentText } from "../documents.ts";
import { plainChunks } from "../gzip.ts";
import { imageType } from "../images.ts";
import { formats, overLimit } from "../readers.ts";
import type { FormatName } from "../settings.ts";

/** A row `{file, name, text}`. */
export const readDocument = (format: FormatName): Reader =>
  async function* (source, reading) {
    const { maxBytes, mediaTypes } = formats[format];
    const bytes = concat(await Array.fromAsync(atMost(plainChunks(source.chunks()), maxBytes, overLimit(format))));
    const { name, note, keep } = reading;
    const text = await documentText(bytes, name, { ...reading, settings: { ...reading.settings, format } });
    if (text.trim() === "") note("It has no text.");
    yield { rows: [{ file: await keep(sourceOf(bytes), name, mediaTypes[0] as string), name, text }] };
  };

/** A row `{file, name}`. */
export const readImage: Reader = async function* (source, { name, keep }) {
  const type = imageType(await source.slice(0, 16));
  if (!type) throw unreadable("This is not a PNG, JPEG, GIF or WebP image.");
  yield { rows: [{ file: await keep(source, name, type), name }] };
};
