import type { FieldType, Schema } from "../fields/types.ts";
import { isFile, isObject, type FileRef, type Row, type Value } from "../fields/values.ts";

const mayHold = (type: FieldType): boolean =>
  type.kind === "list" ? mayHold(type.item) : type.kind === "object" ? mayHoldFiles(type.fields) : /^(file|image|mixed|unknown)$/.test(type.kind);

export const mayHoldFiles = (fields: Schema): boolean => fields.some(({ type }) => mayHold(type));

export function* filesIn(value: Value): Generator<FileRef> {
  if (isFile(value)) yield value;
  else if (Array.isArray(value) || isObject(value)) for (const inner of Object.values(value)) yield* filesIn(inner);
}

/** A copy of the row with another value in the place of each file. */
export const replaceFiles = (row: Row, replace: (file: FileRef) => Value): Row =>
  Object.fromEntries(Object.entries(row).map(([name, value]) => [name, replaceIn(value, replace)]));

function replaceIn(value: Value, replace: (file: FileRef) => Value): Value {
  if (isFile(value)) return replace(value);
  if (Array.isArray(value)) return value.map((item) => replaceIn(item, replace));
  return isObject(value) ? replaceFiles(value, replace) : value;
}
