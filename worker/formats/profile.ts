import { isNumeric, toDouble } from "../fields/order.ts";
import { formatPath, readPath, type Step } from "../fields/path.ts";
import type { FieldType, Schema } from "../fields/types.ts";
import { isExact, isFile, type Row, type Value } from "../fields/values.ts";
import { countChars } from "../fields/words.ts";
import { Histogram, type Spread } from "./histogram.ts";

const MOST_FIELDS = 200;
const MOST_DISTINCT = 500;
const MOST_COMMON = 10;
/** Longer text is not counted among the common values. */
const SHORT_TEXT = 100;

export interface FieldProfile {
  path: string;
  type: FieldType;
  nulls: number;
  /** Left out where there are too many to count. */
  distinct?: number;
  common: { value: Value; count: number }[];
  numbers?: Spread;
  lengths?: Spread;
}

export interface Profile {
  rows: number;
  rowsSeen: number;
  fields: FieldProfile[];
}

class FieldTally {
  readonly steps: Step[];
  readonly #type: FieldType;
  readonly #numbers = new Histogram();
  readonly #lengths = new Histogram();
  readonly #counts = new Map<unknown, { value: Value; count: number }>();
  #nulls = 0;
  #countedAll = true;

  constructor(steps: Step[], type: FieldType) {
    this.steps = steps;
    this.#type = type;
  }

  add(value: Value): void {
    if (value === null) return void this.#nulls++;
    if (typeof value === "string") this.#lengths.add(countChars(value));
    else if (Array.isArray(value)) this.#lengths.add(value.length);
    else if (isNumeric(value)) this.#numbers.add(toDouble(value));
    else if (isFile(value)) this.#lengths.add(value.size);
    if (typeof value === "object" ? isExact(value) : String(value).length <= SHORT_TEXT) this.#count(value);
    else this.#countedAll = false;
  }

  /** Misra and Gries's summary: once it is full, a new value takes one from every count. Frequent values stay. */
  #count(value: Value): void {
    const key = isExact(value) ? `\0${value.rawJSON}` : value;
    const entry = this.#counts.get(key);
    if (entry) return void entry.count++;
    if (this.#counts.size < MOST_DISTINCT) return void this.#counts.set(key, { value, count: 1 });
    this.#countedAll = false;
    for (const [other, counted] of this.#counts) if (--counted.count === 0) this.#counts.delete(other);
  }

  get profile(): FieldProfile {
    const common = [...this.#counts.values()].filter(({ count }) => this.#countedAll || count > 1);
    return {
      path: formatPath(this.steps),
      type: this.#type,
      nulls: this.#nulls,
      distinct: this.#countedAll ? this.#counts.size : undefined,
      common: common.toSorted((a, b) => b.count - a.count).slice(0, MOST_COMMON),
      numbers: this.#numbers.spread,
      lengths: this.#lengths.spread,
    };
  }
}

const talliesFor = (fields: Schema, above: Step[] = []): FieldTally[] =>
  fields.flatMap(({ name, type }) =>
    type.kind === "object" && type.fields.length > 0
      ? talliesFor(type.fields, [...above, name])
      : new FieldTally([...above, name], type),
  );

/** Describes each field, those within objects too, from all of the rows or from a sample of them. */
export async function profile(fields: Schema, rows: number, batches: AsyncIterable<Row[]>): Promise<Profile> {
  const tallies = talliesFor(fields).slice(0, MOST_FIELDS);
  let rowsSeen = 0;
  for await (const batch of batches) {
    for (const tally of tallies) for (const row of batch) tally.add(readPath(row, tally.steps));
    rowsSeen += batch.length;
  }
  return { rows, rowsSeen, fields: tallies.map((tally) => tally.profile) };
}
