import type { AnyNode, Identifier, MemberExpression } from "acorn";
import type { Numeric } from "../order.ts";
import { isFault, typeAt, typeIn, type Step } from "../path.ts";
import { findField, mergeTypes, MIXED, NULL, nullable, NUMBER, TEXT, type FieldType } from "../types.ts";
import { getField, isObject, type Row, type Value } from "../values.ts";
import { demand, FAULTY, isOpen, MAX_FAULTS, mistyped, report, textOf, type Scope, type Term } from "./scope.ts";

const CONSTANTS = new Map([
  ["Math.PI", Math.PI],
  ["Math.E", Math.E],
]);
const FOREIGN = new Map([
  ["True", "true"],
  ["False", "false"],
  ["None", "null"],
  ["NULL", "null"],
  ["this", "row"],
]);

/** True for a name that is neither a field nor an argument. */
export const isFree = (name: string, scope: Scope): boolean => !scope.bound.has(name) && !findField(scope.schema, name);

function rowField(name: string, node: AnyNode, form: Scope["uses"][number]["form"], scope: Scope): Term {
  scope.uses.push({ name, node, form });
  if (scope.faults.length >= MAX_FAULTS) return FAULTY;
  const type = typeAt(scope.schema, [name]);
  if (!isFault(type)) return { type, run: (frame) => getField(frame[0] as Row, name) };
  const [nearest] = type.nearest ?? [];
  const hint = FOREIGN.has(name)
    ? ` Here it is written \`${FOREIGN.get(name)}\`.`
    : nearest && !isIdentifier(nearest)
      ? ` Write it as \`row[${JSON.stringify(nearest)}]\`.`
      : "";
  return report(scope, node, { ...type, message: type.message + hint });
}

export const isIdentifier = (name: string): boolean => /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u.test(name);

export function identifier(node: Identifier, scope: Scope, form: "bare" | "shorthand" = "bare"): Term {
  const { name } = node;
  if (isFree(name, scope)) {
    if (name === "undefined") return { type: NULL, run: () => null };
    if (name === "row") return { type: { kind: "object", fields: scope.schema }, run: (frame) => frame[0] as Row };
  }
  return scope.bound.get(name) ?? rowField(name, node, form, scope);
}

/** The name or position after the dot or in the brackets, where the text gives it outright. */
export function stepOf({ property, computed }: { property: AnyNode; computed: boolean }): Step | undefined {
  if (property.type === "Identifier") return computed ? undefined : property.name;
  const value = property.type === "Literal" ? property.value : undefined;
  return typeof value === "string" || typeof value === "number" ? value : undefined;
}

/** As in a field path, a step into null gives null. */
function stepInto(value: Value, step: Step): Value {
  if (typeof value === "string" || Array.isArray(value)) {
    return typeof step === "number" ? (value[step] ?? null) : step === "length" ? value.length : null;
  }
  return isObject(value) ? getField(value, String(step)) : null;
}

/** One step into a term, which messages call `name`. */
export function property(parent: Term, name: string, step: Step, node: AnyNode, scope: Scope): Term {
  const { kind } = parent.type;
  const run: Term["run"] = (frame) => stepInto(parent.run(frame), step);
  if (step === "length" && (kind === "text" || kind === "list"))
    return { type: parent.type.nullable ? nullable(NUMBER) : NUMBER, run };
  if (kind === "text" && typeof step === "number") return { type: nullable(TEXT), run };
  if ((kind === "text" || kind === "list") && ["size", "len", "count"].includes(String(step)))
    return mistyped(scope, node, `Write \`${name}.length\`.`);
  const type = typeIn(parent.type, step, name);
  if (!isFault(type)) return { type, run };
  const hint = kind === "list" ? `, or take it from each with \`${name}.map(item => item.${step})\`.` : "";
  return report(scope, node, { ...type, message: type.message + hint });
}

export function member(node: MemberExpression, scope: Scope): Term {
  const { object } = node;
  const step = stepOf(node);
  if (object.type === "Identifier" && typeof step === "string" && !scope.bound.has(object.name)) {
    if (object.name === "row" && (node.computed || isFree("row", scope))) return rowField(step, node, "member", scope);
    const constant = CONSTANTS.get(`${object.name}.${step}`);
    if (constant !== undefined) return { type: NUMBER, run: () => constant };
  }
  const parent = scope.compile(object);
  const name = textOf(scope, object);
  if (step !== undefined)
    return property(parent, name, step === "size" && object.type === "NewExpression" ? "length" : step, node, scope);
  if (node.property.type === "UnaryExpression" && node.property.operator === "-") {
    return mistyped(scope, node, `To count from the end, write \`${name}.at(${textOf(scope, node.property)})\`.`);
  }
  const { kind } = parent.type;
  const from = demand(scope, object, parent, ["object", "list", "text"], true);
  const key = demand<string | Numeric>(
    scope,
    node.property,
    scope.compile(node.property),
    kind === "list" || kind === "text" ? ["number"] : ["text", "number"],
  );
  return {
    type: nullable(anyPart(parent.type)),
    run(frame) {
      const at = key(frame);
      return stepInto(from(frame), typeof at === "object" ? at.rawJSON : at);
    },
  };
}

/** The type of any one item, field or character. */
export function anyPart(type: FieldType): FieldType {
  if (type.kind === "list") return type.item;
  if (type.kind === "object")
    return type.fields.length > 0 ? type.fields.map((field) => field.type).reduce(mergeTypes) : MIXED;
  return isOpen(type) ? type : TEXT;
}
