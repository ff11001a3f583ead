import { suggest } from "./suggest.ts";
import { findField, nullable, type FieldType, type Schema } from "./types.ts";
import { getField, isObject, type Row, type Value } from "./values.ts";

/** A name, or a position in a list. */
export type Step = string | number;

/** What is wrong with a use of fields, worded so that it can be mended. */
export interface Fault {
  code: "unknown_field" | "wrong_type" | "bad_expression" | "bad_prompt" | "bad_value";
  message: string;
  /** The name at fault, which tells one fault of a parameter from another. */
  subject?: string;
  available?: string[];
  nearest?: string[];
  /** Character offsets in the parameter's text. */
  range?: [number, number];
}

export const isFault = (result: object): result is Fault => "code" in result;

/**
 * Reads `a.b`, `items[0].name` or `meta["a.b"]`. The whole text is first tried as the name of a top-level
 * field, so that `First name` and `a.b` need no quoting.
 */
export function parsePath(path: string, schema: Schema): Step[] {
  if (findField(schema, path)) return [path];
  const steps: Step[] = [];
  const step = /\[(\d+)\]|\[("(?:[^"\\\p{Cc}]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*")\]|(?:^|\.)([^.[]+)/uy;
  while (step.lastIndex < path.length) {
    const match = step.exec(path);
    if (!match) return [path];
    steps.push(match[1] ? Number(match[1]) : (match[3] ?? (JSON.parse(match[2] ?? "") as string)));
  }
  return steps.length > 0 ? steps : [path];
}

export const formatPath = (steps: Step[]): string =>
  steps
    .map((step, i) =>
      typeof step === "number" || /[.[]|^$/.test(step) ? `[${JSON.stringify(step)}]` : i ? `.${step}` : step,
    )
    .join("");

/** The type at a path, nullable if anything on the way is. */
export function typeAt(schema: Schema, steps: Step[]): FieldType | Fault {
  let type: FieldType = { kind: "object", fields: schema };
  for (const [depth, step] of steps.entries()) {
    const next = typeIn(type, step, formatPath(steps.slice(0, depth)));
    if (isFault(next)) return next;
    type = next;
  }
  return type;
}

const extend = (parent: string, step: Step): string =>
  parent + formatPath(parent ? ["_", step] : [step]).slice(parent ? 1 : 0);

/** The type one step inside another, which messages call `parent`. The row itself is called "". */
export function typeIn(type: FieldType, step: Step, parent: string): FieldType | Fault {
  if (type.kind === "unknown") return type;
  if (type.kind === "mixed" || type.kind === "null") return nullable(type);
  const next = stepInto(type, step, parent);
  if (isFault(next)) return { ...next, subject: extend(parent, step) };
  return type.nullable || typeof step === "number" ? nullable(next) : next;
}

const FILE_FIELDS: Schema = [
  { name: "name", type: { kind: "text" } },
  { name: "type", type: { kind: "text" } },
  { name: "size", type: { kind: "number" } },
];

function stepInto(type: FieldType, step: Step, parent: string): FieldType | Fault {
  if (type.kind === "list") {
    if (typeof step === "number") return type.item;
    return {
      code: "wrong_type",
      message: `\`${parent}\` is a list: add \`explode\`, or pick one item with \`${parent}[0]\``,
    };
  }
  const fields =
    type.kind === "object" ? type.fields : type.kind === "file" || type.kind === "image" ? FILE_FIELDS : null;
  if (!fields) {
    const hint = type.kind === "text" ? ": if it holds JSON, add `parse_json`" : "";
    return { code: "wrong_type", message: `\`${parent}\` is ${type.kind}, so it has no \`${step}\`${hint}` };
  }
  const found = findField(fields, String(step));
  if (found) return found;
  const available = fields.map(({ name }) => (parent ? extend(parent, name) : name));
  const subject = parent ? extend(parent, step) : String(step);
  const [inside] = nestedUses(fields, String(step), parent);
  if (inside) return { code: "unknown_field", message: `There is no field \`${subject}\`. ${inside}`, available };
  const { hint, nearest } = suggest(subject, available);
  return { code: "unknown_field", message: `There is no field \`${subject}\`. ${hint}`, available, nearest };
}

/** Where a name that is missing here does exist, further down. */
function* nestedUses(fields: Schema, name: string, parent: string): Generator<string> {
  for (const { name: outer, type } of fields) {
    const path = extend(parent, outer);
    if (type.kind === "object") {
      if (findField(type.fields, name)) yield `Did you mean \`${extend(path, name)}\`?`;
      yield* nestedUses(type.fields, name, path);
    } else if (type.kind === "list" && type.item.kind === "object" && findField(type.item.fields, name)) {
      yield `It is inside \`${path}\`, and \`${path}\` is a list: add \`explode\`.`;
    }
  }
}

/** Null where any step is missing. */
export function readPath(row: Row, steps: Step[]): Value {
  let value: Value = row;
  for (const step of steps) {
    if (Array.isArray(value)) value = typeof step === "number" ? (value[step] ?? null) : null;
    else if (isObject(value)) value = getField(value, String(step));
    else return null;
  }
  return value;
}

/** A copy of the row with another value at the path. */
export const writePath = (row: Row, steps: Step[], value: Value): Row => replace(row, steps, 0, value) as Row;

function replace(parent: Value, steps: Step[], depth: number, value: Value): Value {
  const step = steps[depth];
  if (step === undefined) return value;
  if (Array.isArray(parent) && typeof step === "number") {
    return parent.with(step, replace(parent[step] ?? null, steps, depth + 1, value));
  }
  const object = isObject(parent) ? parent : {};
  return { ...object, [step]: replace(getField(object, String(step)), steps, depth + 1, value) };
}
