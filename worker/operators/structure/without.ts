import type { Step } from "../../fields/path.ts";
import type { Schema } from "../../fields/types.ts";
import { isObject, setField, type Row } from "../../fields/values.ts";

/** A copy of the row that lacks the fields at these paths. */
export function rowWithout(row: Row, paths: Step[][]): Row {
  const result: Row = {};
  for (const name of Object.keys(row)) {
    const inner = below(paths, name);
    const value = row[name] ?? null;
    if (!inner.some(isEnd))
      setField(result, name, inner.length > 0 && isObject(value) ? rowWithout(value, inner) : value);
  }
  return result;
}

export const schemaWithout = (schema: Schema, paths: Step[][]): Schema =>
  schema.flatMap(({ name, type }) => {
    const inner = below(paths, name);
    if (inner.some(isEnd)) return [];
    return { name, type: type.kind === "object" ? { ...type, fields: schemaWithout(type.fields, inner) } : type };
  });

const below = (paths: Step[][], name: string): Step[][] =>
  paths.filter(([head]) => head === name).map((path) => path.slice(1));
const isEnd = (path: Step[]): boolean => path.length === 0;
