import { listOf, MIXED, NULL, nullable, UNKNOWN, type FieldType, type Schema } from "./types.ts";
import { isExact, isFile, isImage, type Row, type Value } from "./values.ts";

export const MAX_DEPTH = 64;
export const MAX_FIELDS = 2000;
/** An object with more names than this, over all rows, is a dictionary and not a record: its type is `mixed`. */
const MAX_NESTED_FIELDS = 500;
/** Over all levels. Past it, an object that brings yet another name is `mixed` too. */
const MAX_SHAPES = 10_000;

/** The rows are nested too deeply or have too many fields. The message is for users. */
export class TooComplex extends Error {}

const SEEN = { null: 1, text: 2, number: 4, boolean: 8, list: 16, object: 32, file: 64, image: 128, mixed: 256 };

/** What has been seen at one place in the rows. */
class Shape {
  kinds = 0;
  values = 0;
  objects = 0;
  item: Shape | undefined;
  fields: Map<string, Shape> | undefined;
}

/** Finds the narrowest schema that holds every row it is shown, in memory that does not grow with the rows. */
export class Inference {
  readonly #root = new Shape();
  #shapes = 0;

  /** Fixes the order of fields, which an object does not keep for names like `2024`. */
  declare(names: string[]): void {
    for (const name of names) this.#field(this.#root, name);
  }

  add(row: Row): void {
    this.#object(this.#root, row, 1);
  }

  get schema(): Schema {
    return schemaOf(this.#root);
  }

  #see(shape: Shape, value: Value, depth: number): void {
    shape.values++;
    if (typeof value === "string") shape.kinds |= SEEN.text;
    else if (typeof value === "number") shape.kinds |= SEEN.number;
    else if (typeof value === "boolean") shape.kinds |= SEEN.boolean;
    else if (value == null) shape.kinds |= SEEN.null;
    else if (isExact(value)) shape.kinds |= SEEN.number;
    else if (depth >= MAX_DEPTH) throw new TooComplex(`Values may be nested at most ${MAX_DEPTH} levels deep.`);
    else if (Array.isArray(value)) {
      shape.kinds |= SEEN.list;
      for (const item of value) this.#see((shape.item ??= new Shape()), item, depth + 1);
    } else if (isFile(value)) shape.kinds |= isImage(value) ? SEEN.image : SEEN.file;
    else this.#object(shape, value, depth + 1);
  }

  #object(shape: Shape, object: Row, depth: number): void {
    shape.kinds |= SEEN.object;
    shape.objects++;
    for (const name in object) {
      this.#see(shape.fields?.get(name) ?? this.#field(shape, name), object[name] as Value, depth);
    }
  }

  #field(parent: Shape, name: string): Shape {
    const fields = (parent.fields ??= new Map<string, Shape>());
    const shape = fields.get(name) ?? new Shape();
    if (parent === this.#root) {
      if (fields.set(name, shape).size > MAX_FIELDS) {
        throw new TooComplex(`Rows may have at most ${MAX_FIELDS.toLocaleString("en")} different fields.`);
      }
    } else if (parent.kinds & SEEN.mixed || fields.size >= MAX_NESTED_FIELDS || this.#shapes >= MAX_SHAPES) {
      parent.kinds |= SEEN.mixed;
    } else {
      fields.set(name, shape);
      this.#shapes++;
    }
    return shape;
  }
}

const schemaOf = ({ fields, objects }: Shape): Schema =>
  Array.from(fields ?? [], ([name, shape]) => ({
    name,
    type: shape.values < objects ? nullable(typeOf(shape)) : typeOf(shape),
  }));

function typeOf(shape: Shape): FieldType {
  // A column with no rows under it could hold anything.
  if (shape.values === 0) return UNKNOWN;
  const kinds = shape.kinds & ~SEEN.null;
  if (kinds === 0) return NULL;
  return kinds === shape.kinds ? kindOf(shape, kinds) : nullable(kindOf(shape, kinds));
}

function kindOf(shape: Shape, kinds: number): FieldType {
  if (kinds === SEEN.list) return listOf(shape.item ? typeOf(shape.item) : UNKNOWN);
  if (kinds === SEEN.object) return { kind: "object", fields: schemaOf(shape) };
  if (kinds === (SEEN.file | SEEN.image)) return { kind: "file" };
  const kind = (["text", "number", "boolean", "file", "image"] as const).find((name) => SEEN[name] === kinds);
  return kind ? { kind } : MIXED;
}

export function inferSchema(rows: Iterable<Row>): Schema {
  const inference = new Inference();
  for (const row of rows) inference.add(row);
  return inference.schema;
}

export const inferType = (values: Value[]): FieldType =>
  inferSchema(values.map((value) => ({ value })))[0]?.type ?? UNKNOWN;
