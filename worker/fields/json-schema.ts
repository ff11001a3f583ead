import { Validator } from "@cfworker/json-schema";
import { z } from "zod";
import { suggest } from "./suggest.ts";
import { BOOLEAN, listOf, mergeTypes, MIXED, NULL, nullable, NUMBER, TEXT, type FieldType } from "./types.ts";
import { isObject, type Row, type Value } from "./values.ts";

/** A JSON Schema, or the name of a type such as `text`, `integer?` or `text[]`. */
export type Declared = string | Record<string, unknown>;

const JSON_TYPES = ["string", "number", "integer", "boolean", "object", "array", "null"];
const ALIASES = new Map([
  ["text", "string"],
  ["list", "array"],
]);
const NAMES = ["text", "number", "integer", "boolean", "list", "object", "mixed"];
const MAX_DEPTH = 12;
/** These would run a user's regular expression on the native engine, or follow references without bound. */
const UNSUPPORTED = ["pattern", "patternProperties", "$ref", "$recursiveRef", "$dynamicRef", "$id"];

/** The declaration as JSON Schema. */
export function toJsonSchema(declared: Declared): Row {
  if (typeof declared !== "string") return declared as Row;
  if (declared.endsWith("?")) return { anyOf: [toJsonSchema(declared.slice(0, -1)), { type: "null" }] };
  if (declared.endsWith("[]")) return { type: "array", items: toJsonSchema(declared.slice(0, -2)) };
  return declared === "mixed" ? {} : { type: ALIASES.get(declared) ?? declared };
}

const listed = (value: Value | undefined): Value[] =>
  value === undefined ? [] : Array.isArray(value) ? value : [value];

const DICTIONARIES = ["properties", "dependentSchemas", "dependencies", "$defs", "definitions"];
const NESTED = [
  "items",
  "prefixItems",
  "additionalItems",
  "unevaluatedItems",
  "contains",
  "additionalProperties",
  "unevaluatedProperties",
  "propertyNames",
  "anyOf",
  "oneOf",
  "allOf",
  "not",
  "if",
  "then",
  "else",
];
const LISTS = ["enum", "required", "anyOf", "oneOf", "allOf", "prefixItems"];

function faultIn(schema: Value, depth: number): string | undefined {
  if (typeof schema === "boolean") return undefined;
  if (!isObject(schema)) return `${JSON.stringify(schema)} is not a JSON Schema: write it as {"type": "string"}`;
  if (depth > MAX_DEPTH) return `A schema may be at most ${MAX_DEPTH} levels deep`;
  const keyword = UNSUPPORTED.find((each) => each in schema);
  if (keyword)
    return `\`${keyword}\` is not supported: ${keyword.startsWith("$") ? "write the schema in place" : "add `pattern_filter` after this node"}`;
  // The validator's pattern for this one format backtracks.
  if (schema.format === "url") return "The format for an address is called `uri`";
  const notList = LISTS.find((each) => each in schema && !Array.isArray(schema[each]));
  if (notList) return `\`${notList}\` must be a list`;
  const type = listed(schema.type).find((each) => !JSON_TYPES.includes(each as string));
  if (type !== undefined)
    return `There is no type ${JSON.stringify(type)}. ${suggest(JSON.stringify(type).slice(1, -1), depth ? JSON_TYPES : [...new Set([...JSON_TYPES, ...NAMES])]).hint}`;
  const named = DICTIONARIES.flatMap((each) => (isObject(schema[each]) ? Object.values(schema[each]) : []));
  return [...named, ...NESTED.flatMap((each) => listed(schema[each]))]
    .map((inner) => faultIn(inner, depth + 1))
    .find(Boolean);
}

/** The parameter for one declared field. */
export const declaredField = z
  .union([z.string().min(1).max(40), z.record(z.string(), z.unknown())])
  .superRefine((declared, context) => {
    const message = faultIn(toJsonSchema(declared), 0);
    if (message) context.addIssue({ code: "custom", message });
  })
  .meta({
    role: "field_schema",
    description: "A JSON Schema, or a type: text, number, integer, boolean, text[], text?.",
  });

/** The type of the values that fit a declaration. */
export const declaredType = (declared: Declared): FieldType => typeOf(toJsonSchema(declared));

function typeOf(schema: Value | undefined): FieldType {
  if (!isObject(schema)) return nullable(MIXED);
  const constants = "const" in schema ? [schema.const ?? null] : listed(schema.enum);
  const types = schema.type
    ? listed(schema.type)
    : constants.map((each) => (each === null ? "null" : Array.isArray(each) ? "array" : typeof each));
  const options =
    types.length > 0 ? types.map((type) => ofJsonType(type, schema)) : listed(schema.anyOf ?? schema.oneOf).map(typeOf);
  return options.length > 0 ? options.reduce(mergeTypes) : nullable(MIXED);
}

function ofJsonType(type: Value, { items, properties, required }: Row): FieldType {
  if (type === "string") return TEXT;
  if (type === "number" || type === "integer") return NUMBER;
  if (type === "boolean") return BOOLEAN;
  if (type === "null") return NULL;
  if (type === "array") return listOf(typeOf(items));
  if (!isObject(properties)) return MIXED;
  const fields = Object.entries(properties).map(([name, inner]) => ({
    name,
    type: listed(required).includes(name) ? typeOf(inner) : nullable(typeOf(inner)),
  }));
  return { kind: "object", fields };
}

/** The validator takes an exact number for an object, and sees `constructor` in every object. */
const forValidator = (value: Value): unknown =>
  JSON.parse(JSON.stringify(value), (_, each: unknown) => (isObject(each) ? Object.setPrototypeOf(each, null) : each));

/** Gives a function that says how a value breaks the declaration, if it does. `name` is the field's. */
export function declaredChecker(name: string, declared: Declared): (value: Value) => string | undefined {
  const validator = new Validator(structuredClone(toJsonSchema(declared)), "2020-12", true);
  return (value) => {
    const { errors } = validator.validate(typeof value === "object" ? forValidator(value) : value);
    const deepest = errors.toSorted((a, b) => b.instanceLocation.length - a.instanceLocation.length);
    const error = deepest.find(({ keyword }) => keyword !== "anyOf") ?? deepest[0];
    if (!error) return undefined;
    if (value === null) return `\`${name}\` is null or missing.`;
    return `\`${name}${decodeURI(error.instanceLocation).slice(1).replaceAll("/", ".")}\`: ${error.error.replace(/^Instance type/, "The type").replace(/^Instance/, "The value")}`;
  };
}
