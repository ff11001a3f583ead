/**
 * `mixed` holds values of several kinds. `null` has only ever been null.
 * `unknown` follows a problem that is already reported, and passes every check.
 */
export type ScalarKind = "text" | "number" | "boolean" | "file" | "image" | "null" | "mixed" | "unknown";

export type FieldType = { nullable?: boolean } & (
  { kind: ScalarKind } | { kind: "list"; item: FieldType } | { kind: "object"; fields: Schema }
);

export type Kind = FieldType["kind"];

export interface Field {
  name: string;
  type: FieldType;
}

/** A list, not a record, so that order is kept and any name is safe. */
export type Schema = Field[];

export const TEXT: FieldType = { kind: "text" };
export const NUMBER: FieldType = { kind: "number" };
export const BOOLEAN: FieldType = { kind: "boolean" };
export const FILE: FieldType = { kind: "file" };
export const IMAGE: FieldType = { kind: "image" };
export const MIXED: FieldType = { kind: "mixed" };
export const UNKNOWN: FieldType = { kind: "unknown" };
export const NULL: FieldType = { kind: "null", nullable: true };

export const listOf = (item: FieldType): FieldType => ({ kind: "list", item });
export const objectOf = (fields: Record<string, FieldType>): FieldType => ({
  kind: "object",
  fields: withFields([], fields),
});
export const nullable = (type: FieldType): FieldType => ({ ...type, nullable: true });

export const findField = (schema: Schema, name: string): FieldType | undefined =>
  schema.find((field) => field.name === name)?.type;

/** Replaces fields of the same name in place and appends the others, as spreading a row does. */
export function withFields(schema: Schema, added: Record<string, FieldType>): Schema {
  const types = new Map(schema.map(({ name, type }) => [name, type]));
  for (const [name, type] of Object.entries(added)) types.set(name, type);
  return Array.from(types, ([name, type]) => ({ name, type }));
}

/** The narrowest type that holds the values of both. */
export function mergeTypes(a: FieldType, b: FieldType): FieldType {
  const merged = mergeKinds(a, b);
  return a.nullable || b.nullable ? nullable(merged) : merged;
}

function mergeKinds(a: FieldType, b: FieldType): FieldType {
  if (a.kind === "null" || a.kind === "unknown") return b;
  if (b.kind === "null" || b.kind === "unknown") return a;
  if (a.kind === "list" && b.kind === "list") return listOf(mergeTypes(a.item, b.item));
  if (a.kind === "object" && b.kind === "object") return { kind: "object", fields: mergeSchemas(a.fields, b.fields) };
  if (a.kind === b.kind) return a;
  return [a, b].every(({ kind }) => kind === "file" || kind === "image") ? FILE : MIXED;
}

/** A field that only one side has becomes nullable. */
export function mergeSchemas(a: Schema, b: Schema): Schema {
  const rest = new Map(b.map(({ name, type }) => [name, type]));
  const first = a.map(({ name, type }) => {
    const other = rest.get(name);
    rest.delete(name);
    return { name, type: other ? mergeTypes(type, other) : nullable(type) };
  });
  return [...first, ...Array.from(rest, ([name, type]) => ({ name, type: nullable(type) }))];
}

/** The short form that people and agents read: `{stars: number, tags: text[]?}`. */
export function describeType(type: FieldType): string {
  const mark = type.nullable && type.kind !== "null" ? "?" : "";
  if (type.kind === "list") return `${describeType(type.item)}[]${mark}`;
  if (type.kind === "object") return `{${describeSchema(type.fields)}}${mark}`;
  return type.kind + mark;
}

export const describeSchema = (schema: Schema): string =>
  schema
    .map(
      ({ name, type }) =>
        `${/^[\p{L}_][\p{L}\p{N}_]*$/u.test(name) ? name : JSON.stringify(name)}: ${describeType(type)}`,
    )
    .join(", ");
