import { formatPath, type Step } from "./path.ts";
import type { FieldType, Kind, Schema } from "./types.ts";
import { getField, isFile, isImage, isObject, kindOf, type Row, type Value } from "./values.ts";

const WORDS: Partial<Record<Kind, string>> = {
  number: "a number",
  boolean: "true or false",
  list: "a list",
  object: "an object",
  file: "a file",
  image: "an image",
};

function fault(value: Value, type: FieldType, path: Step[]): string | undefined {
  if (type.kind === "mixed" || type.kind === "unknown" || type.kind === "null") return undefined;
  if (value === null) return type.nullable ? undefined : `\`${formatPath(path)}\` is missing.`;
  if (type.kind === "object" && isObject(value)) return misfit(value, type.fields, path);
  if (type.kind === "list" && Array.isArray(value)) {
    return value
      .values()
      .map((item, index) => fault(item, type.item, [...path, index]))
      .find(Boolean);
  }
  const kind = isImage(value) ? "image" : isFile(value) ? "file" : kindOf(value);
  if (kind === type.kind || (kind === "image" && type.kind === "file")) return undefined;
  return `\`${formatPath(path)}\` must be ${WORDS[type.kind] ?? type.kind}, not ${WORDS[kind] ?? kind}.`;
}

/** Says where a row first departs from a schema, if it does. Fields that the schema lacks are allowed. */
export const misfit = (row: Row, schema: Schema, path: Step[] = []): string | undefined =>
  schema
    .values()
    .map(({ name, type }) => fault(getField(row, name), type, [...path, name]))
    .find(Boolean);
