import type { ColumnMetaData, DecodedArray, SchemaTree } from "hyparquet";
import { convert } from "hyparquet/src/convert.js";
import { isFlatColumn } from "hyparquet/src/schema.js";
import { CHUNK_BYTES, concat } from "../../bytes.ts";
import type { Source } from "../../contract.ts";
import type { Allowance, Hold } from "./allowance.ts";
import { Pages, type Piece } from "./pages.ts";
import { leafType, parsers } from "./values.ts";

/** About what a value takes in memory or in JSON, beside its own bytes. */
const PLACE_BYTES = 8;

/**
 * One leaf column of one row group, decoded as its rows are asked for. The library's own entry points decode a whole
 * row group, and pandas puts a million rows in one.
 */
export class Leaf {
  readonly #pieces: AsyncIterator<Piece, void>;
  readonly #hold: Hold;
  readonly #defined: number;
  readonly flat: boolean;
  #ended = false;
  #values: unknown[] = [];
  #definitions: Uint8Array = new Uint8Array();
  #repetitions: Uint8Array = new Uint8Array();
  /** Rows that have begun in the pieces read so far, and are not yet taken. */
  #begun = 0;
  /** About how much JSON a row takes, of late. */
  weight = 0;

  constructor(source: Source, chunk: ColumnMetaData, schemaPath: SchemaTree[], allowance: Allowance) {
    const { element, mend } = leafType((schemaPath.at(-1) as SchemaTree).element);
    const { path_in_schema: pathInSchema, type, codec } = chunk;
    const decoder = { pathInSchema, type, codec, element, schemaPath, parsers, utf8: false };
    const mended = (stored: DecodedArray) => {
      const values = convert(stored, decoder);
      return mend ? Array.from(values as never[], mend) : values;
    };
    this.#hold = allowance.holder(pathInSchema[0] as string);
    const column = { element: { ...element, type }, convert: mended, hold: this.#hold };
    const pages = new Pages(source, chunk, schemaPath, column, allowance.stride);
    this.#pieces = pages.pieces();
    this.#defined = pages.defined;
    this.flat = isFlatColumn(schemaPath);
  }

  /**
   * Reads on until the wanted rows are in hand, or fewer if they are long, and says how many are. A nested row may go
   * on in the next piece.
   */
  async ready(wanted: number): Promise<number> {
    const whole = () => (this.flat || this.#ended ? this.#begun : this.#begun - 1);
    const [definitions, repetitions] = [[this.#definitions], [this.#repetitions]];
    let held = this.weight * this.#begun;
    while (!this.#ended && whole() < (held < CHUNK_BYTES ? wanted : 1)) {
      const { value: piece } = await this.#pieces.next();
      this.#ended = !piece;
      if (!piece) break;
      this.#hold("row", (held += piece.bytes + PLACE_BYTES * piece.definitions.length));
      this.#add(piece);
      if (this.flat) continue;
      definitions.push(piece.definitions);
      repetitions.push(piece.repetitions);
    }
    [this.#definitions, this.#repetitions] = [concat(definitions), concat(repetitions)];
    this.weight = held / Math.max(this.#begun, 1);
    return whole();
  }

  /** A flat column has its nulls among its values. */
  #add({ values, definitions, repetitions }: Piece): void {
    for (let i = 0, next = 0; i < definitions.length; i++) {
      if (definitions[i] === this.#defined) this.#values.push(values[next++]);
      else if (this.flat) this.#values.push(null);
      if (repetitions[i] === 0) this.#begun++;
    }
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
}
