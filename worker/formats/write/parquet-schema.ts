import type { SchemaElement } from "hyparquet-writer";
import type { FieldType } from "../../fields/types.ts";
import { getField, isExact, isObject, type Row, type Value } from "../../fields/values.ts";

/** How the values at one place in the rows are written. */
export interface Column {
  /** Called with every value before `elements`, where `needsLook`. */
  look(value: Value): void;
  needsLook: boolean;
  elements(name: string): SchemaElement[];
  convert(value: Value): unknown;
}

const OPTIONAL = { repetition_type: "OPTIONAL" } as const;
const STRING = { type: "BYTE_ARRAY", converted_type: "UTF8", logical_type: { type: "STRING" } } as const;
const JSON_TEXT = { type: "BYTE_ARRAY", converted_type: "JSON", logical_type: { type: "JSON" } } as const;

const plain = (element: Partial<SchemaElement>): Column => ({
  look() {},
  needsLook: false,
  elements: (name) => [{ name, ...OPTIONAL, ...element }],
  convert: (value) => value,
});

/** The first of these types that holds every value with all its digits. JSON holds any. */
function numbers(): Column {
  let [whole, negative, bits, exact] = [true, false, 0, false];
  const choose = (): Partial<SchemaElement> => {
    if (whole && bits <= 63) return { type: "INT64" };
    if (whole && bits === 64 && !negative) return { type: "INT64", converted_type: "UINT_64" };
    return exact ? JSON_TEXT : { type: "DOUBLE" };
  };
  let isInteger = false;
  return {
    needsLook: true,
    look(value) {
      if (isExact(value)) {
        exact = true;
        whole &&= /^-?\d+$/.test(value.rawJSON);
        if (!whole) return;
        const integer = BigInt(value.rawJSON);
        negative ||= integer < 0n;
        bits = Math.max(bits, (integer < 0n ? -integer - 1n : integer).toString(2).length);
      } else if (typeof value === "number") {
        whole &&= Number.isSafeInteger(value);
        negative ||= value < 0;
      }
    },
    elements(name) {
      isInteger = choose().type === "INT64";
      return [{ name, ...OPTIONAL, ...choose() }];
    },
    convert: (value) =>
      isInteger && value !== null ? BigInt(isExact(value) ? value.rawJSON : (value as number)) : value,
  };
}

const list = (item: Column): Column => ({
  needsLook: item.needsLook,
  look: (value) => Array.isArray(value) && value.forEach(item.look),
  elements: (name) => [
    { name, ...OPTIONAL, converted_type: "LIST", num_children: 1 },
    { name: "list", repetition_type: "REPEATED", num_children: 1 },
    ...item.elements("element"),
  ],
  convert: (value) => (Array.isArray(value) ? value.map(item.convert) : null),
});

const struct = (members: [string, Column][]): Column => ({
  needsLook: members.some(([, column]) => column.needsLook),
  look: (value) => isObject(value) && members.forEach(([name, column]) => column.look(getField(value, name))),
  elements: (name) => [
    { name, ...OPTIONAL, num_children: members.length },
    ...members.flatMap(([member, column]) => column.elements(member)),
  ],
  convert: (value) =>
    value === null
      ? null
      : Object.fromEntries(members.map(([name, column]) => [name, column.convert(getField(value as Row, name))])),
});

export function columnFor(type: FieldType): Column {
  if (type.kind === "text" || type.kind === "null") return plain(STRING);
  if (type.kind === "boolean") return plain({ type: "BOOLEAN" });
  if (type.kind === "number") return numbers();
  if (type.kind === "list") return list(columnFor(type.item));
  // Parquet has no group without members, and its reader here would lose a member of this name.
  if (type.kind === "object" && type.fields.length > 0 && !type.fields.some(({ name }) => name === "__proto__")) {
    return struct(type.fields.map(({ name, type: inner }) => [name, columnFor(inner)]));
  }
  return plain(JSON_TEXT);
}
