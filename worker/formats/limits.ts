export const KIB = 1024;
export const MIB = 1024 * KIB;
export const GIB = 1024 * MIB;

/** One request's body. A larger file goes in parts. */
export const MAX_UPLOAD_BYTES = 100 * MIB;
/** A file that is read as a stream, before and after it is decompressed. */
export const MAX_STREAM_BYTES = 10 * GIB;
/** One row, as JSON. */
export const MAX_ROW_BYTES = 8 * MIB;
/** Lists and objects in one row, each of which takes many times its text in memory. */
export const MAX_ROW_PARTS = 200_000;
/** A gzipped or zipped file may grow this many times, once past `MAX_UPLOAD_BYTES`. Text grows by 3 to 20. */
export const MAX_GZIP_RATIO = 200;

export function describeSize(bytes: number): string {
  const [unit, size] = bytes >= GIB ? ["GiB", GIB] : bytes >= MIB ? ["MiB", MIB] : ["KiB", KIB];
  return `${Math.ceil((bytes / size) * 10) / 10} ${unit}`;
}

/** HTML and DOCX, which their libraries hold as a tree. */
export const MAX_TAGS = 100_000;
/** One part of a Word document, and all of them once their styling is gone. */
export const MAX_DOCX_XML_BYTES = 16 * MIB;
export const MAX_DOCX_TEXT_BYTES = 4 * MIB;

/** A workbook's table of distinct texts, which is held whole. Its sheets are streamed. */
export const MAX_XLSX_STRINGS_BYTES = 16 * MIB;

export const MAX_ARCHIVE_ENTRIES = 5000;
/** A file within a zip that is not read as a stream. */
export const MAX_WHOLE_ENTRY_BYTES = 24 * MIB;

/** Most writers make Parquet pages and dictionaries of about 1 MiB. DuckDB makes them of 100 MiB. */
export const USUAL_PARQUET_PAGE_BYTES = 2 * MIB;
/** What the columns of a row group hold in memory at once: in parts larger than a usual page, and in all. */
export const MAX_PARQUET_LARGE_BYTES = 25 * MIB;
export const MAX_PARQUET_HELD_BYTES = 128 * MIB;
/** One column of one row, as it is stored. More than a row's JSON, since an image becomes a file. */
export const MAX_PARQUET_CELL_BYTES = 12 * MIB;
/** Of a dictionary, or a page whose encoding cannot be read as a stream. */
export const MAX_PARQUET_PAGE_VALUES = 2_000_000;
export const MAX_PARQUET_FOOTER_BYTES = 4 * MIB;
