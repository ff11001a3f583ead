import { Refusal } from "../pipeline/refusal.ts";
import type { Reader } from "./contract.ts";
import { describeSize, GIB, MAX_STREAM_BYTES, MIB } from "./limits.ts";
import { MAX_PDF_BYTES } from "./pdf/limits.ts";
import type { FormatName } from "./settings.ts";

export interface Format {
  label: string;
  extensions: string[];
  mediaTypes: string[];
  maxBytes: number;
  /** Reads the bytes once, in order, so that they need not be stored first. */
  onePass?: true;
  /** Gives one row, which refers to the file. */
  oneRow?: true;
  /** How often it reads all the bytes, if more than once. */
  passes?: number;
  /** For a file that is too large. */
  advice?: string;
  load(): Promise<Reader>;
}

const document = (format: FormatName) => async () => (await import("./read/document.ts")).readDocument(format);

const OFFICE = "application/vnd.openxmlformats-officedocument";

export const formats: Record<FormatName, Format> = {
  jsonl: {
    label: "JSONL",
    extensions: ["jsonl", "ndjson"],
    mediaTypes: ["application/x-ndjson", "application/jsonl"],
    maxBytes: MAX_STREAM_BYTES,
    onePass: true,
    load: async () => (await import("./read/jsonl.ts")).read,
  },
  json: {
    label: "JSON",
    extensions: ["json"],
    mediaTypes: ["application/json"],
    maxBytes: MAX_STREAM_BYTES,
    onePass: true,
    load: async () => (await import("./read/json.ts")).read,
  },
  csv: {
    label: "CSV",
    extensions: ["csv"],
    mediaTypes: ["text/csv"],
    maxBytes: MAX_STREAM_BYTES,
    passes: 2,
    load: async () => (await import("./read/csv.ts")).readCsv,
  },
  tsv: {
    label: "TSV",
    extensions: ["tsv", "tab"],
    mediaTypes: ["text/tab-separated-values"],
    maxBytes: MAX_STREAM_BYTES,
    passes: 2,
    load: async () => (await import("./read/csv.ts")).readTsv,
  },
  lines: {
    label: "Text",
    extensions: [],
    mediaTypes: [],
    maxBytes: MAX_STREAM_BYTES,
    onePass: true,
    load: async () => (await import("./read/lines.ts")).read,
  },
  parquet: {
    label: "Parquet",
    extensions: ["parquet", "pq"],
    mediaTypes: ["application/vnd.apache.parquet"],
    maxBytes: GIB,
    load: async () => (await import("./read/parquet.ts")).read,
  },
  xlsx: {
    label: "XLSX",
    extensions: ["xlsx", "xlsm"],
    mediaTypes: [`${OFFICE}.spreadsheetml.sheet`],
    maxBytes: 100 * MIB,
    load: async () => (await import("./read/xlsx.ts")).read,
  },
  txt: {
    label: "TXT",
    extensions: ["txt", "text"],
    mediaTypes: ["text/plain"],
    maxBytes: 6 * MIB,
    oneRow: true,
    onePass: true,
    advice: "For a row from each line, set `format` to lines.",
    load: document("txt"),
  },
  markdown: {
    label: "Markdown",
    extensions: ["md", "markdown"],
    mediaTypes: ["text/markdown"],
    maxBytes: 6 * MIB,
    oneRow: true,
    onePass: true,
    load: document("markdown"),
  },
  html: {
    label: "HTML",
    extensions: ["html", "htm"],
    mediaTypes: ["text/html"],
    maxBytes: 4 * MIB,
    oneRow: true,
    onePass: true,
    load: document("html"),
  },
  docx: {
    label: "DOCX",
    extensions: ["docx"],
    mediaTypes: [`${OFFICE}.wordprocessingml.document`],
    maxBytes: 24 * MIB,
    oneRow: true,
    onePass: true,
    load: document("docx"),
  },
  pdf: {
    label: "PDF",
    extensions: ["pdf"],
    mediaTypes: ["application/pdf"],
    maxBytes: MAX_PDF_BYTES,
    oneRow: true,
    load: async () => (await import("./read/pdf.ts")).read,
  },
  image: {
    label: "Image",
    extensions: ["png", "jpg", "jpeg", "gif", "webp"],
    mediaTypes: ["image/png", "image/jpeg", "image/gif", "image/webp"],
    maxBytes: 10 * MIB,
    oneRow: true,
    load: async () => (await import("./read/document.ts")).readImage,
  },
  zip: {
    label: "Zip",
    extensions: ["zip"],
    mediaTypes: ["application/zip"],
    maxBytes: GIB,
    load: async () => (await import("./read/zip.ts")).read,
  },
};

export function overLimit(format: FormatName): string {
  const { label, maxBytes, advice = "" } = formats[format];
  return `${label} files may be at most ${describeSize(maxBytes)}. ${advice}`.trim();
}

const extensionOf = (name: string): string => /\.(\w+)$/.exec(name.toLowerCase().replace(/\.gz(ip)?$/, ""))?.[1] ?? "";

export const mediaTypeOf = (name: string): string =>
  Object.values(formats).find(({ extensions }) => extensions.includes(extensionOf(name)))?.mediaTypes[0] ??
  "application/octet-stream";

/** The format that a file's name, or failing that its media type, stands for. */
export function formatOf(name: string, mediaType = ""): FormatName {
  const extension = extensionOf(name);
  const all = Object.entries(formats) as [FormatName, Format][];
  const found =
    all.find(([, { extensions }]) => extensions.includes(extension)) ??
    all.find(([, { mediaTypes }]) => mediaTypes.includes(mediaType.replace(/;.*/, "").trim().toLowerCase()));
  if (found) return found[0];
  const known = all.flatMap(([, { extensions }]) => extensions).join(", ");
  const message = `The name does not tell the format. Give a \`filename\` that ends in one of ${known}, or set \`format\`.`;
  throw new Refusal(415, "unknown_format", message);
}
