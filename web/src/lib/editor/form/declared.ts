import { toJsonSchema } from "#worker/fields/json-schema.ts";
import { isObject, type Row } from "#worker/fields/values.ts";
import type { Entry, FormSchema } from "./schema.ts";

const TEXT: FormSchema = { type: "string" };
const DECLARED: FormSchema = { role: "field_schema" };
const RANGE: Record<string, FormSchema> = { minimum: { type: "number" }, maximum: { type: "number" } };

interface Kind {
  label: string;
  start: Row;
  /** The keywords that the builder edits, besides `description`. */
  keywords?: Record<string, FormSchema>;
}

/** The kinds of field that the builder offers. Any other schema is edited as JSON. */
export const KINDS: Record<string, Kind> = {
  string: { label: "Text", start: { type: "string" } },
  choice: {
    label: "One of",
    start: { type: "string", enum: ["yes", "no"] },
    keywords: { enum: { title: "Choices", type: "array", items: TEXT, minItems: 1 } },
  },
  integer: { label: "Whole number", start: { type: "integer" }, keywords: RANGE },
  number: { label: "Number", start: { type: "number" }, keywords: RANGE },
  boolean: { label: "Yes or no", start: { type: "boolean" } },
  array: {
    label: "List",
    start: { type: "array", items: { type: "string" } },
    keywords: { items: { ...DECLARED, bare: true } },
  },
  object: {
    label: "Object",
    start: { type: "object" },
    keywords: { properties: { type: "object", additionalProperties: DECLARED } },
  },
};

export interface Declaration {
  /** One of `KINDS`, or undefined for a schema that the builder cannot show in full. */
  kind?: string;
  optional: boolean;
  schema: Row;
}

export function readDeclared(value: Entry): Declaration {
  const whole = toJsonSchema(typeof value === "string" || isObject(value) ? value : "text");
  const [first, second, third] = Array.isArray(whole.anyOf) ? whole.anyOf : [];
  const optional =
    isObject(first) && isObject(second) && second.type === "null" && !third && Object.keys(whole).length === 1;
  const schema = optional ? first : whole;
  const choices = Array.isArray(schema.enum) && schema.enum.every((each) => typeof each === "string");
  const kind = choices ? "choice" : schema.type;
  const keywords = typeof kind === "string" && Object.hasOwn(KINDS, kind) && Object.keys(KINDS[kind]?.keywords ?? {});
  const { type: _type, description: _description, required, ...rest } = schema;
  const allRequired =
    String(required ?? "") === String(Object.keys(isObject(schema.properties) ? schema.properties : {}));
  const known = keywords && allRequired && Object.keys(rest).every((name) => keywords.includes(name));
  return { kind: known ? String(kind) : undefined, optional, schema };
}

/** Names of types are written out, since only the top level may use them, and every property is required. */
export function writeDeclared({ optional, schema: { required: _, ...schema } }: Declaration): Row {
  if (isObject(schema.properties)) {
    const entries = Object.entries(schema.properties).map(([name, each]) => [
      name,
      typeof each === "string" ? toJsonSchema(each) : each,
    ]);
    schema = { ...schema, properties: Object.fromEntries(entries), required: Object.keys(schema.properties) };
  }
  return optional ? { anyOf: [schema, { type: "null" }] } : schema;
}
