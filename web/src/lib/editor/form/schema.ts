import type { Kind } from "#worker/fields/types.ts";
import { isObject, type Value } from "#worker/fields/values.ts";
import type { Capability } from "#worker/models/contract.ts";
import type { Role } from "#worker/pipeline/params.ts";

/** A parameter's JSON Schema, with the options of its role. */
export interface FormSchema {
  type?: string | string[];
  title?: string;
  description?: string;
  default?: Value;
  enum?: Value[];
  const?: Value;
  minimum?: number;
  maximum?: number;
  minLength?: number;
  minItems?: number;
  maxItems?: number;
  properties?: Record<string, FormSchema>;
  required?: string[];
  additionalProperties?: FormSchema | boolean;
  propertyNames?: FormSchema;
  /** The schema of a list's items or, on a `field`, the kinds that a list there may hold. */
  items?: FormSchema | Kind[];
  prefixItems?: FormSchema[];
  anyOf?: FormSchema[];
  oneOf?: FormSchema[];
  advanced?: boolean;
  /** Set by the form: a list or record that may stay empty, and so starts with no entry. */
  optional?: boolean;
  /** Set by the form: a declared field of which only the type is asked. */
  bare?: boolean;
  role?: Role["role"];
  kinds?: Kind[];
  port?: string;
  variables?: string[];
  needs?: Capability;
}

/** A parameter's value, or undefined while it is not set. */
export type Entry = Value | undefined;

export type Control =
  Role["role"] | "choice" | "switch" | "number" | "text" | "list" | "record" | "object" | "union" | "value" | "json";

export const branchesOf = (schema: FormSchema): FormSchema[] =>
  (schema.anyOf ?? schema.oneOf ?? [])
    .flatMap((branch) => (!branch.role && (branch.anyOf ?? branch.oneOf) ? branchesOf(branch) : [branch]))
    .filter(({ type }) => type !== "null");

/** Unwraps a union that only adds null, and turns one of constants into a choice. */
export function simplify(schema: FormSchema): FormSchema {
  const branches = schema.role ? [] : branchesOf(schema);
  const plain = { ...schema, anyOf: undefined, oneOf: undefined };
  if (branches.length === 1) return { ...branches[0], ...plain };
  const choices = branches.map((branch) => branch.enum ?? (branch.const === undefined ? undefined : [branch.const]));
  return choices.length > 0 && choices.every(Boolean)
    ? { ...plain, enum: choices.flatMap((each) => each ?? []) }
    : schema;
}

const CONTROLS: Record<string, Control> = { boolean: "switch", number: "number", integer: "number", string: "text" };

export function controlOf(schema: FormSchema): Control {
  if (schema.role) return schema.role;
  if (schema.enum ?? schema.const !== undefined) return "choice";
  if (branchesOf(schema).length > 0) return "union";
  if (schema.type === "array") return schema.prefixItems || controlOf(itemsOf(schema)) === "record" ? "json" : "list";
  if (schema.type === "object") return schema.properties ? "object" : "record";
  return CONTROLS[String(schema.type)] ?? "value";
}

export const itemsOf = ({ items }: FormSchema): FormSchema => (items && !Array.isArray(items) ? simplify(items) : {});

export const kindsOfItems = ({ items }: FormSchema): Kind[] | undefined => (Array.isArray(items) ? items : undefined);

export const valuesOf = ({ additionalProperties: values }: FormSchema): FormSchema =>
  typeof values === "object" ? simplify(values) : {};

/** The constant properties of an object, which tell the branches of a union apart. */
export const tagsOf = ({ properties = {} }: FormSchema): Record<string, Value> =>
  Object.fromEntries(
    Object.entries(properties).flatMap(([name, tag]) => (tag.const === undefined ? [] : [[name, tag.const]])),
  );

/** Whether a value is of a union's branch. */
export function isOf(branch: FormSchema, value: Value): boolean {
  if (branch.enum ?? branch.const !== undefined) return (branch.enum ?? [branch.const]).includes(value);
  if (Array.isArray(value))
    return branch.type === "array" && value.every((item) => !itemsOf(branch).type || isOf(itemsOf(branch), item));
  if (!isObject(value)) return String(branch.type).replace("integer", "number") === typeof value;
  const tagged = Object.entries(tagsOf(branch)).every(([name, tag]) => value[name] === tag);
  const known = !branch.properties || Object.keys(value).every((name) => Object.hasOwn(branch.properties ?? {}, name));
  return branch.type === "object" && tagged && known;
}

/** Whether an entry of a list or record is filled in far enough to be sent. */
export function isFilled(schema: FormSchema, value: Entry): value is Value {
  if (value === undefined) return false;
  if (schema.role || !isObject(value)) return true;
  const branch = branchesOf(schema).find((each) => isOf(each, value)) ?? schema;
  return (branch.required ?? []).every((name) => value[name] !== undefined);
}

const NAMES: Partial<Record<Control, string>> = {
  choice: "Preset",
  switch: "Yes or no",
  record: "With descriptions",
  object: "Settings",
  json: "JSON",
  long_text: "Text",
  new_field: "Name",
};

export function branchName(branch: FormSchema): string {
  const [tag = branch.const] = Object.values(tagsOf(branch));
  const control = controlOf(branch);
  return titleOf(String(tag ?? (control === "object" ? branch.required?.[0] : undefined) ?? NAMES[control] ?? control));
}

const TITLES = new Map([
  ["as", "Write as"],
  ["fn", "Function"],
]);

export const titleOf = (name: string): string =>
  TITLES.get(name) ??
  name
    .replaceAll("_", " ")
    .replace(/\b(qa|json|url|html|id)\b/g, (word) => word.toUpperCase())
    .replace(/^./, (first) => first.toUpperCase());

export const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

export const textOf = (value: Entry): string => (typeof value === "string" ? value : (JSON.stringify(value) ?? ""));
