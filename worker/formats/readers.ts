import { Refusal } from "../pipeline/refusal.ts";
import type { Reader } from "./contract.ts";
import { MAX_STREAM_BYTES } from "./limits.ts";
import type { FormatName } from "./settings.ts";

export interface Format {
  label: string;
  extensions: string[];
  mediaTypes: string[];
  maxBytes: number;
  /** Reads the bytes once, in order, so that they need not be stored first. */
  onePass?: true;
  /** How often it reads all the bytes, if more than once. */
  passes?: number;
  load(): Promise<{ read: Reader }>;
}

export const formats = {
  jsonl: { label: "JSONL", extensions: ["jsonl", "ndjson"], mediaTypes: [], maxBytes: MAX_STREAM_BYTES, onePass: true, load: () => import("./read/jsonl.ts") },
  txt: { label: "TXT", extensions: ["txt"], mediaTypes: ["text/plain"], maxBytes: MAX_STREAM_BYTES },
  markdown: { label: "Markdown", extensions: ["md"], mediaTypes: [], maxBytes: MAX_STREAM_BYTES },
  html: { label: "HTML", extensions: ["html"], mediaTypes: [], maxBytes: MAX_STREAM_BYTES },
  docx: { label: "DOCX", extensions: ["docx"], mediaTypes: [], maxBytes: MAX_STREAM_BYTES },
} as unknown as Record<FormatName, Format>;

/** The format that a file's name, or failing that its media type, stands for. */
export function formatOf(name: string, mediaType = ""): FormatName {
  const extension = /\.(\w+)$/.exec(name.toLowerCase().replace(/\.gz(ip)?$/, ""))?.[1] ?? "";
  const all = Object.entries(formats) as [FormatName, Format][];
  const found =
    all.find(([, { extensions }]) => extensions.includes(extension)) ??
    all.find(([, { mediaTypes }]) => mediaTypes.includes(mediaType.replace(/;.*/, "").trim().toLowerCase()));
  if (found) return found[0];
  const known = all.flatMap(([, { extensions }]) => extensions).join(", ");
  const message = `The name does not tell the format. Give a \`filename\` that ends in one of ${known}, or set \`format\`.`;
  throw new Refusal(415, "unknown_format", message);
}
