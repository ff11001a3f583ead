import { MAX_DEPTH } from "../fields/infer.ts";
import type { FieldType, Schema } from "../fields/types.ts";
import { isFile, isObject, type FileRef, type Row, type Value } from "../fields/values.ts";

const mayHold = (type: FieldType): boolean =>
  type.kind === "list"
    ? mayHold(type.item)
    : type.kind === "object"
      ? mayHoldFiles(type.fields)
      : /^(file|image|mixed|unknown)$/.test(type.kind);

export const mayHoldFiles = (fields: Schema): boolean => fields.some(({ type }) => mayHold(type));

/** Goes no deeper than a stored row can. */
export function filesIn(value: Value, found: FileRef[] = [], depth = 0): FileRef[] {
  if (typeof value !== "object" || depth > MAX_DEPTH + 1) return found;
  if (isFile(value)) found.push(value);
  else if (Array.isArray(value) || isObject(value))
    for (const inner of Object.values(value)) filesIn(inner, found, depth + 1);
  return found;
}

/** A copy of the row with another value in the place of each file. */
export const replaceFiles = (row: Row, replace: (file: FileRef) => Value): Row =>
  Object.fromEntries(Object.entries(row).map(([name, value]) => [name, replaceIn(value, replace)]));

function replaceIn(value: Value, replace: (file: FileRef) => Value): Value {
  if (isFile(value)) return replace(value);
  if (Array.isArray(value)) return value.map((item) => replaceIn(item, replace));
  return isObject(value) ? replaceFiles(value, replace) : value;
}
