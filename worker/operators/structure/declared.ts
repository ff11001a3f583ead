import { z } from "zod";
import { declaredChecker, declaredField, declaredType, type Declared } from "../../fields/json-schema.ts";
import { withFields, type Schema } from "../../fields/types.ts";
import { getField, setField, type Row } from "../../fields/values.ts";
import { newField } from "../../pipeline/params.ts";

type Fields = Record<string, Declared>;

export const declaredFields = (description: string) =>
  z.record(newField("A field."), declaredField).describe(description);

export const withDeclared = (schema: Schema, fields: Fields): Schema =>
  withFields(
    schema,
    Object.fromEntries(Object.entries(fields).map(([name, declared]) => [name, declaredType(declared)])),
  );

/** Gives a function that adds the declared fields of `source` to a row, and throws if one is not as declared. */
export function declaredWriter(fields: Fields): (row: Row, source: Row) => Row {
  const checks = Object.entries(fields).map(([name, declared]) => ({ name, check: declaredChecker(name, declared) }));
  return (row, source) => {
    const result = { ...row };
    for (const { name, check } of checks) {
      const value = getField(source, name);
      const fault = check(value);
      if (fault) throw new Error(fault);
      setField(result, name, value);
    }
    return result;
  };
}
