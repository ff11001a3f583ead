import type { AnyNode } from "acorn";
import type { Fault } from "../path.ts";
import { describeType, UNKNOWN, type FieldType, type Kind, type Schema } from "../types.ts";
import { kindOf, type Value } from "../values.ts";

/** The row, then the arguments of the arrow functions that are under way. */
export type Frame = Value[];
export type Run<T = Value> = (frame: Frame) => T;

/** One part of an expression, checked and compiled. */
export interface Term {
  type: FieldType;
  run: Run;
}

export interface Scope {
  source: string;
  schema: Schema;
  /** The names that the arrow functions around this part bind. */
  bound: ReadonlyMap<string, Term>;
  /** How much of the frame is in use. */
  slots: number;
  faults: Fault[];
  /** Where a field of the row is named. */
  uses: { name: string; node: AnyNode; form: "bare" | "shorthand" | "member" }[];
  compile(node: AnyNode, changes?: Pick<Scope, "bound" | "slots">): Term;
}

export const MAX_FAULTS = 20;

/** Stands for a part that is at fault, and passes every check, so that the fault is reported once. */
export const FAULTY: Term = { type: UNKNOWN, run: () => null };

export function report(scope: Scope, node: AnyNode, fault: Fault): Term {
  scope.faults.push({ subject: textOf(scope, node), ...fault, range: [node.start, node.end] });
  return FAULTY;
}

export const unsupported = (scope: Scope, node: AnyNode, message: string): Term =>
  report(scope, node, { code: "bad_expression", message });

export const mistyped = (scope: Scope, node: AnyNode, message: string): Term =>
  report(scope, node, { code: "wrong_type", message });

export const textOf = ({ source }: Scope, { start, end }: AnyNode): string =>
  end - start > 80 ? `${source.slice(start, start + 77)}…` : source.slice(start, end);

/** True where only the rows can tell the kind. */
export const isOpen = ({ kind }: FieldType): boolean => kind === "unknown" || kind === "mixed" || kind === "null";

export const required = (type: FieldType): FieldType => {
  const { nullable: _, ...rest } = type;
  return type.kind === "null" ? type : rest;
};

export const itemOf = (type: FieldType): FieldType => (type.kind === "list" ? type.item : type);

const NULL_FALLBACK: Partial<Record<Kind, string>> = {
  text: '""',
  number: "0",
  boolean: "false",
  list: "[]",
  object: "{}",
};

function mending(text: string, { kind }: FieldType, wanted: Kind): string {
  if (kind === "file" || kind === "image")
    return kind === "file"
      ? "add `read_document` for its text"
      : `use \`${text}.name\`, or describe it with \`generate\``;
  if (wanted === "boolean") {
    const test =
      kind === "number"
        ? `${text} > 0`
        : kind === "list"
          ? `${text}.length > 0`
          : kind === "text"
            ? `${text} != ""`
            : `${text} != null`;
    return `write a test such as \`${test}\`, or \`??\` for a fallback`;
  }
  if (kind === "list")
    return wanted === "number"
      ? `use \`${text}.length\` or \`sum(${text})\`, or add \`explode\``
      : `use \`${text}.join(" ")\`, or add \`explode\``;
  if (kind === "object") return "name one of its fields";
  if (wanted === "number") return `write \`Number(${text})\`${kind === "text" ? ` or \`${text}.length\`` : ""}`;
  if (wanted === "text") return `write \`String(${text})\``;
  return wanted === "list"
    ? `make a list, as in \`${kind === "text" ? `words(${text})` : `[${text}]`}\``
    : "if it holds JSON, add `parse_json`";
}

/** Holds a term to the kinds that its place takes: now by its type, and on each row by its value. */
export function demand<T extends Value>(
  scope: Scope,
  node: AnyNode,
  { type, run }: Term,
  kinds: Kind[],
  orNull = false,
): Run<T> {
  const text = textOf(scope, node);
  const [first = "text"] = kinds;
  if (!isOpen(type) && !kinds.includes(type.kind)) {
    mistyped(
      scope,
      node,
      `\`${text}\` is ${describeType(type)}, where ${kinds.join(" or ")} is needed: ${mending(text, type, first)}.`,
    );
  }
  return (frame) => {
    const value = run(frame);
    const kind = kindOf(value);
    if (kind === first || kinds.includes(kind) || (orNull && value === null)) return value as T;
    if (value !== null) throw new Error(`\`${text}\` is ${kind} in this row, where ${kinds.join(" or ")} is needed.`);
    const fallback = NULL_FALLBACK[kinds.includes(type.kind) ? type.kind : first];
    throw new Error(`\`${text}\` is null. Test for that first, or write \`(${text} ?? ${fallback})\`.`);
  };
}

export const compileAs = <T extends Value>(scope: Scope, node: AnyNode, ...kinds: Kind[]): Run<T> =>
  demand<T>(scope, node, scope.compile(node), kinds);
