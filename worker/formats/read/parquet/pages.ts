import type { ColumnMetaData, DecodedArray, PageHeader, SchemaTree } from "hyparquet";
import { parquetHeader } from "hyparquet/src/column.js";
import { getMaxDefinitionLevel, getMaxRepetitionLevel } from "hyparquet/src/schema.js";
import type { Source } from "../../contract.ts";
import { KIB, USUAL_PARQUET_PAGE_BYTES } from "../../limits.ts";
import { bodyOf, type Stored } from "./codecs.ts";
import { Cursor, cutShort, readerOf } from "./cursor.ts";
import { decoderOf, dictionaryOf, type Column, type Decoder, type Dictionary } from "./encodings.ts";
import { Runs } from "./runs.ts";

/** More than a page's header takes. */
const HEADER_BYTES = 64 * KIB;
const PIECE_LEVELS = 1024;

/** A stretch of a column: two levels for each place, and a value for each place that is fully defined. */
export interface Piece {
  repetitions: Uint8Array;
  definitions: Uint8Array;
  values: DecodedArray;
  bytes: number;
}

/** The pages of one leaf column of one row group, read as a stream of pieces. */
export class Pages {
  readonly #source: Source;
  readonly #chunk: ColumnMetaData;
  readonly #column: Column;
  readonly #stride: number;
  readonly #start: number;
  readonly #end: number;
  readonly #repeated: number;
  readonly defined: number;
  #fetched: { start: number; bytes: Uint8Array } = { start: 0, bytes: new Uint8Array() };
  #dictionary: Dictionary | undefined;

  constructor(source: Source, chunk: ColumnMetaData, schemaPath: SchemaTree[], column: Column, stride: number) {
    this.#source = source;
    this.#chunk = chunk;
    this.#column = column;
    this.#stride = stride;
    this.#start = Number(chunk.dictionary_page_offset || chunk.data_page_offset);
    this.#end = Math.min(this.#start + Number(chunk.total_compressed_size), source.size);
    this.#repeated = getMaxRepetitionLevel(schemaPath);
    this.defined = getMaxDefinitionLevel(schemaPath);
  }

  async *pieces(): AsyncGenerator<Piece, void> {
    for (let at = this.#start; at < this.#end;) {
      const reader = readerOf(await this.#from(at, HEADER_BYTES));
      const header = parquetHeader(reader);
      const start = at + reader.offset;
      at = start + header.compressed_page_size;
      if (!(at >= start && at <= this.#end)) throw cutShort();
      yield* this.#page(header, start, at);
    }
  }

  /** The file from here on: at least so many bytes, unless the column ends. */
  async #from(at: number, least: number): Promise<Uint8Array> {
    let { start, bytes } = this.#fetched;
    if (at < start || Math.min(at + least, this.#end) > start + bytes.length) {
      [start, bytes] = [at, await this.#source.slice(at, Math.min(at + this.#stride, this.#end))];
      if (bytes.length === 0) throw cutShort();
      this.#fetched = { start, bytes };
    }
    return bytes.subarray(at - start);
  }

  #stored(start: number, end: number): Stored {
    const from = (at: number) => this.#from(at, Math.min(end - at, HEADER_BYTES));
    async function* chunks() {
      for (let at = start, bytes; at < end; at += bytes.length) yield (bytes = (await from(at)).subarray(0, end - at));
    }
    return { size: end - start, chunks };
  }

  async *#page(header: PageHeader, start: number, end: number): AsyncGenerator<Piece, void> {
    const { data_page_header: v1, data_page_header_v2: v2, dictionary_page_header: dictionary } = header;
    const { hold } = this.#column;
    // Version 2 has its levels before the compressed bytes, and version 1 among them.
    const apart = v2 ? v2.repetition_levels_byte_length + v2.definition_levels_byte_length : 0;
    if (start + apart > end) throw cutShort();
    const codec = v2?.is_compressed === false ? "UNCOMPRESSED" : this.#chunk.codec;
    const body = bodyOf(this.#stored(start + apart, end), codec, header.uncompressed_page_size - apart, hold);
    const page = v1 ?? v2;
    if (dictionary) this.#dictionary = await dictionaryOf(body, this.#column, dictionary.num_values);
    else if (!page) throw new Error(`a page of type ${header.type}`);
    else {
      const levels = v2 ? new Cursor(this.#stored(start, start + apart).chunks(), apart) : body;
      let held = 0;
      const runsOf = async (most: number, declared?: number) => {
        const length = declared ?? (most > 0 ? await levels.uint32() : 0);
        if (length > levels.left) throw cutShort();
        hold("list of nulls and lengths", (held += length));
        const bytes = await levels.take(length);
        return () => new Runs({ bytes, at: 0 }, most);
      };
      const repetitions = await runsOf(this.#repeated, v2?.repetition_levels_byte_length);
      const definitions = await runsOf(this.defined, v2?.definition_levels_byte_length);
      const total = () => {
        hold("page", 0, page.num_values);
        return this.#countValues(definitions().read(new Uint8Array(page.num_values)));
      };
      const open = () => decoderOf(body, this.#column, page.encoding, total, this.#dictionary);
      yield* this.#decode(body, page.num_values, repetitions(), definitions(), open);
    }
    for (const part of ["page", "compression window"] as const) hold(part, 0);
  }

  #countValues(definitions: Uint8Array): number {
    let count = 0;
    for (let i = 0; i < definitions.length; i++) if (definitions[i] === this.defined) count++;
    return count;
  }

  async *#decode(body: Cursor, places: number, repeated: Runs, defined: Runs, open: () => Promise<Decoder>) {
    let decoder: Decoder | undefined;
    while (places > 0) {
      const count = Math.min(places, PIECE_LEVELS);
      const [repetitions, definitions] = [repeated.read(new Uint8Array(count)), defined.read(new Uint8Array(count))];
      for (let from = 0, due = this.#countValues(definitions); from < count;) {
        const [values, bytes] = due > 0 ? await (decoder ??= await open())(due) : [[], 0];
        let to = (due -= values.length) > 0 ? from : count;
        for (let seen = 0; to < count && seen < values.length;) if (definitions[to++] === this.defined) seen++;
        if ((places -= to - from) === 0) {
          // Some writers pad a page. Only at its end is it known to be whole.
          if (body.left > USUAL_PARQUET_PAGE_BYTES) throw new Error("a page is longer than its values");
          await body.take(body.left);
        }
        yield {
          repetitions: repetitions.subarray(from, to),
          definitions: definitions.subarray(from, to),
          values,
          bytes,
        };
        from = to;
      }
    }
  }
}
