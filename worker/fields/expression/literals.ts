import type { AnyNode, ArrayExpression, Literal, ObjectExpression, TemplateLiteral } from "acorn";
import { COST, spend, spendOn } from "../budget.ts";
import {
  BOOLEAN,
  listOf,
  mergeTypes,
  MIXED,
  NULL,
  nullable,
  NUMBER,
  TEXT,
  withFields,
  type FieldType,
  type Schema,
} from "../types.ts";
import { numberFrom, toText, type Row, type Value } from "../values.ts";
import { anyPart, identifier, stepOf } from "./members.ts";
import { compileAs, demand, unsupported, type Run, type Scope, type Term } from "./scope.ts";

const NO_ITEM: FieldType = { kind: "null" };

export function literal(node: Literal, scope: Scope): Term {
  const constant = (type: FieldType, value: Value): Term => ({ type, run: () => value });
  const { value } = node;
  if (node.regex)
    return unsupported(
      scope,
      node,
      "A regular expression goes in `.test`, `.match`, `.replace` or `.split`, as in `/a+/.test(text)`.",
    );
  if (typeof value === "string") return constant(TEXT, value);
  if (typeof value === "boolean") return constant(BOOLEAN, value);
  if (typeof value === "bigint") return constant(NUMBER, numberFrom(String(value)));
  if (typeof value !== "number") return constant(NULL, null);
  const digits = node.raw?.replaceAll("_", "") ?? "";
  if (/^0\d/.test(digits))
    return unsupported(scope, node, `A number does not start with 0: for text, write \`"${digits}"\`.`);
  if (!Number.isFinite(value)) return unsupported(scope, node, "This number is too large.");
  return constant(NUMBER, /^\d+(\.\d+)?$/.test(digits) ? numberFrom(digits) : value);
}

export function template({ quasis, expressions }: TemplateLiteral, scope: Scope): Term {
  const parts = expressions.map((node) => compileAs(scope, node, "text", "number", "boolean", "list", "object"));
  const texts = quasis.map(({ value }) => value.cooked ?? "");
  return {
    type: TEXT,
    run: (frame) =>
      parts.reduce(
        (text, part, at) => text + toText(spendOn(part(frame), COST.makeChar)) + texts[at + 1],
        texts[0] ?? "",
      ),
  };
}

/** The items of a list or the arguments of a call, some of which may be spread. */
export function listTerm(nodes: (AnyNode | null)[], scope: Scope): Term {
  const parts = nodes.map((node): { type: FieldType; run: Run<Value[]> } => {
    if (node?.type !== "SpreadElement") {
      const { type, run } = node ? scope.compile(node) : { type: NULL, run: () => null };
      return { type, run: (frame) => [run(frame)] };
    }
    const spread = scope.compile(node.argument);
    const run = demand<Value[] | string>(scope, node.argument, spread, ["list", "text"]);
    return {
      type: anyPart(spread.type),
      run(frame) {
        const items = run(frame);
        spend(items.length * COST.makeItem);
        return Array.from(items);
      },
    };
  });
  return {
    type: listOf(parts.map(({ type }) => type).reduce(mergeTypes, NO_ITEM)),
    run: (frame) => parts.flatMap((part) => spendOn(part.run(frame), COST.makeChar)),
  };
}

export const array = (node: ArrayExpression, scope: Scope): Term => listTerm(node.elements, scope);

export function object(node: ObjectExpression, scope: Scope): Term {
  /** Null once a key is known only from the row. */
  let fields: Schema | null = [];
  const add = (added: Record<string, FieldType> | null) => (fields = fields && added && withFields(fields, added));
  const parts = node.properties.map((part): Run<[string, Value][]> => {
    if (part.type === "SpreadElement") {
      const spread = scope.compile(part.argument);
      const { type } = spread;
      const run = demand<Row | null>(scope, part.argument, spread, ["object"], true);
      const kept = (inner: FieldType, name: string) => {
        const earlier = fields?.find((field) => field.name === name)?.type;
        return !type.nullable ? inner : nullable(earlier ? mergeTypes(earlier, inner) : inner);
      };
      add(
        type.kind === "object"
          ? Object.fromEntries(type.fields.map((field) => [field.name, kept(field.type, field.name)]))
          : null,
      );
      return (frame) => Object.entries(run(frame) ?? {});
    }
    const name = stepOf({ property: part.key, computed: part.computed });
    const key = name === undefined ? compileAs<string>(scope, part.key, "text") : () => String(name);
    const value =
      part.shorthand && part.value.type === "Identifier"
        ? identifier(part.value, scope, "shorthand")
        : scope.compile(part.value);
    add(name === undefined ? null : { [name]: value.type });
    return (frame) => [[key(frame), value.run(frame)]];
  });
  return {
    type: fields ? { kind: "object", fields } : MIXED,
    run: (frame) => Object.fromEntries(parts.flatMap((part) => spendOn(part(frame), COST.makeChar))),
  };
}
