import { hasMark } from "./bytes.ts";

/** The media type of a picture that models take and browsers show, by its first bytes. None of these can hold a script. */
export function imageType(bytes: Uint8Array): string | undefined {
  if (hasMark(bytes, "\x89PNG\r\n")) return "image/png";
  if (hasMark(bytes, "\xff\xd8\xff")) return "image/jpeg";
  if (hasMark(bytes, "GIF8")) return "image/gif";
  return hasMark(bytes, "RIFF") && hasMark(bytes, "WEBP", 8) ? "image/webp" : undefined;
}
