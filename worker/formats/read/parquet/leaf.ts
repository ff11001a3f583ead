import { brotliDecompressSync, gunzipSync, zstdDecompressSync } from "node:zlib";
import type { ColumnMetaData, SchemaTree } from "hyparquet";
import { parquetHeader, readPage } from "hyparquet/src/column.js";
import { convert } from "hyparquet/src/convert.js";
import { getMaxDefinitionLevel, isFlatColumn } from "hyparquet/src/schema.js";
import { concat } from "../../bytes.ts";
import { tooLarge, type Source } from "../../contract.ts";
import { describeSize, KIB, MAX_PARQUET_PAGE_BYTES, MAX_PARQUET_PAGE_VALUES } from "../../limits.ts";
import { leafType, parsers } from "./values.ts";

/** More than a page's header takes. */
const HEADER_BYTES = 64 * KIB;

const bounded =
  (inflate: (bytes: Uint8Array, options: { maxOutputLength: number }) => Uint8Array) =>
  (bytes: Uint8Array, size: number) =>
    inflate(bytes, { maxOutputLength: size + 1 });
const compressors = {
  GZIP: bounded(gunzipSync),
  ZSTD: bounded(zstdDecompressSync),
  BROTLI: bounded(brotliDecompressSync),
};

const readerOf = (bytes: Uint8Array) => ({
  view: new DataView(bytes.buffer, bytes.byteOffset, bytes.length),
  offset: 0,
});

/**
 * One leaf column of one row group, decoded a page at a time. The library's own entry points decode a whole row
 * group, and pandas puts a million rows in one.
 */
export class Leaf {
  readonly #source: Source;
  readonly #decoder: Parameters<typeof readPage>[2];
  readonly #mend: ((value: never) => unknown) | undefined;
  readonly #end: number;
  readonly #defined: number;
  readonly flat: boolean;
  #offset: number;
  #ahead: Uint8Array = new Uint8Array();
  #dictionary: Parameters<typeof readPage>[3];
  #values: unknown[] = [];
  #definitions: Uint8Array = new Uint8Array();
  #repetitions: Uint8Array = new Uint8Array();
  /** Rows that have begun in the pages read so far, and are not yet taken. */
  #begun = 0;
  /** About how much JSON a row takes, of late. */
  weight = 0;

  constructor(source: Source, column: ColumnMetaData, schemaPath: SchemaTree[]) {
    const { element, mend } = leafType((schemaPath.at(-1) as SchemaTree).element);
    this.#source = source;
    this.#decoder = {
      pathInSchema: column.path_in_schema,
      type: column.type,
      codec: column.codec,
      element,
      schemaPath,
      parsers,
      compressors,
      utf8: false,
    };
    this.#mend = mend;
    this.#offset = Number(column.dictionary_page_offset || column.data_page_offset);
    this.#end = this.#offset + Number(column.total_compressed_size);
    this.#defined = getMaxDefinitionLevel(schemaPath);
    this.flat = isFlatColumn(schemaPath);
  }

  /** Reads on until a whole row is in hand, and says how many are. A nested row may go on in the next page. */
  async ready(): Promise<number> {
    const whole = () => (this.flat || this.#offset >= this.#end ? this.#begun : this.#begun - 1);
    while (whole() < 1 && this.#offset < this.#end) await this.#readPage();
    return whole();
  }

  /** The next rows, in the form that the library assembles. */
  take(rows: number) {
    let [levels, values] = [0, this.flat ? rows : 0];
    for (let row = 0; row < rows && !this.flat; row++) {
      do if (!((this.#definitions[levels++] as number) < this.#defined)) values++;
      while (this.#repetitions[levels]);
    }
    const part = {
      skipped: 0,
      data: [this.#values.splice(0, values)],
      definitionLevels: this.#definitions.subarray(0, levels),
      repetitionLevels: this.#repetitions.subarray(0, levels),
    };
    this.#definitions = this.#definitions.subarray(levels);
    this.#repetitions = this.#repetitions.subarray(levels);
    this.#begun -= rows;
    return part;
  }

  async #have(bytes: number): Promise<Uint8Array> {
    const [from, to] = [this.#offset + this.#ahead.length, Math.min(this.#offset + bytes, this.#end)];
    if (from < to)
      this.#ahead = concat([this.#ahead, await this.#source.slice(from, Math.min(to + 2 * HEADER_BYTES, this.#end))]);
    return this.#ahead;
  }

  async #readPage(): Promise<void> {
    const start = readerOf(await this.#have(HEADER_BYTES));
    const header = parquetHeader(start);
    const count =
      (header.data_page_header ?? header.data_page_header_v2 ?? header.dictionary_page_header)?.num_values ?? 0;
    if (
      Math.max(header.uncompressed_page_size, header.compressed_page_size) > MAX_PARQUET_PAGE_BYTES ||
      count > MAX_PARQUET_PAGE_VALUES
    ) {
      const limit = `${describeSize(MAX_PARQUET_PAGE_BYTES)} or ${MAX_PARQUET_PAGE_VALUES.toLocaleString("en")} values`;
      throw tooLarge(
        `A page of \`${this.#decoder.pathInSchema[0]}\` holds more than ${limit}. Write the file with smaller row groups.`,
      );
    }
    const length = start.offset + Math.max(header.compressed_page_size, 0);
    const bytes = await this.#have(length);
    [this.#offset, this.#ahead] = [this.#offset + length, new Uint8Array(bytes.subarray(length))];
    const page = readPage(readerOf(bytes.subarray(start.offset, length)), header, this.#decoder, this.#dictionary, 0);
    if (header.type === "DICTIONARY_PAGE") return void (this.#dictionary = convert(page.data ?? [], this.#decoder));

    const values = this.#values;
    let weight = 0;
    for (const value of page.data ?? []) {
      values.push(this.#mend && value != null ? this.#mend(value as never) : value);
      weight += 10 + ((value as { length?: number } | null)?.length ?? 0);
    }
    let rows = count;
    for (const level of page.repetitionLevels ?? []) if (level > 0) rows--;
    this.#definitions = concat([this.#definitions, new Uint8Array(page.definitionLevels ?? [])]);
    this.#repetitions = concat([this.#repetitions, new Uint8Array(page.repetitionLevels ?? [])]);
    this.#begun += rows;
    this.weight = weight / Math.max(rows, 1);
  }
}
