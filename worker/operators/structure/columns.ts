import { parsePath } from "../../fields/path.ts";
import type { Schema } from "../../fields/types.ts";
import { setField, type Row } from "../../fields/values.ts";
import type { Shaping } from "../../pipeline/operator.ts";
import { valueAt } from "../fields.ts";

/** A nested field that is brought to the top keeps its last name. */
export const lastName = (path: string, schema: Schema): string =>
  String(parsePath(path, schema).findLast((step) => typeof step === "string") ?? path);

export const pickedSchema = (paths: string[], shaping: Shaping): Schema =>
  paths.map((path) => ({ name: lastName(path, shaping.input), type: shaping.typeOf(path) }));

/** Gives a function that makes a new row of just these fields. */
export function picker(paths: string[], schema: Schema): (row: Row) => Row {
  const columns = paths.map((path) => ({ name: lastName(path, schema), read: valueAt(path, schema) }));
  return (row) => {
    const result: Row = {};
    for (const { name, read } of columns) setField(result, name, read(row));
    return result;
  };
}

/** Reports two fields of one name, since one of them would be lost. */
export function distinctNames(schema: Schema, shaping: Shaping, param: string, mend: string): Schema {
  const byName = Map.groupBy(schema, ({ name }) => name);
  for (const [name, fields] of byName) {
    if (fields.length > 1)
      shaping.wrong(param, {
        code: "bad_value",
        subject: name,
        message: `Two fields would be named \`${name}\`: ${mend}.`,
      });
  }
  return Array.from(byName.values()).flatMap((fields) => fields.slice(0, 1));
}
