import { z } from "zod";

export const FORMATS = [
  "jsonl",
  "json",
  "csv",
  "tsv",
  "parquet",
  "xlsx",
  "lines",
  "txt",
  "markdown",
  "html",
  "docx",
  "pdf",
  "image",
  "zip",
] as const;

export type FormatName = (typeof FORMATS)[number];

/** What settles how a file is read. Each is worked out from the file unless it is given. */
export const settingsShape = z.object({
  format: z.enum(FORMATS).optional().describe("By default from the file's name. `lines` gives a row `{text}` a line."),
  encoding: z.string().max(40).optional().describe("Of text, such as `utf-8`, `windows-1252` or `gb18030`."),
  delimiter: z.string().min(1).max(3).optional().describe("CSV and TSV: the character between cells, or `tab`."),
  quotes: z.boolean().optional().describe('CSV and TSV: false if `"` is a character like any other.'),
  header: z.boolean().optional().describe("Tables: whether the first row names the columns."),
  columns: z.array(z.string().min(1)).optional().describe("Tables: names for the columns, in order."),
  skip: z.int().min(0).max(1000).optional().describe("Tables: how many lines lie above the table."),
  decimal: z.enum(["point", "comma"]).optional().describe("CSV and TSV: the decimal mark."),
  text: z.array(z.string()).optional().describe("CSV and TSV: columns to keep exactly as written, or `*` for all."),
  sheet: z.string().max(100).optional().describe("XLSX: the name of the sheet."),
  path: z.string().max(200).optional().describe("JSON: the key of the outer object that holds the list of rows."),
});

export type Settings = z.output<typeof settingsShape>;
