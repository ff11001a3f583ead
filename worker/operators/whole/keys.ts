import { z } from "zod";
import { keyOf } from "../../fields/order.ts";
import { parsePath, readPath } from "../../fields/path.ts";
import type { Schema } from "../../fields/types.ts";
import type { Row, Value } from "../../fields/values.ts";
import { field } from "../../pipeline/params.ts";

export const fieldList = (description: string, port?: string) =>
  z.array(field("A field.", { port })).min(1).max(50).describe(description);

export function valuesAt(fields: string[], schema: Schema): (row: Row) => Value[] {
  const paths = fields.map((name) => parsePath(name, schema));
  return (row) => paths.map((path) => readPath(row, path));
}

/** A text that is the same just for equal lists of one length. A lone text is spared the cost of quoting. */
export function identity(values: Value[]): string {
  const [first] = values;
  return values.length === 1 && typeof first === "string" && !first.startsWith("[") ? first : keyOf(values);
}
