import type { BinaryExpression, ConditionalExpression, LogicalExpression, UnaryExpression } from "acorn";
import { COST, spend, spendOn } from "../budget.ts";
import { compareValues, sameValue, type Numeric } from "../order.ts";
import { BOOLEAN, describeType, mergeTypes, NUMBER, TEXT, type FieldType } from "../types.ts";
import { getField, kindOf, type Row } from "../values.ts";
import { ARITHMETIC, calculate, type Arithmetic } from "./arithmetic.ts";
import { compileAs, demand, isOpen, mistyped, required, textOf, unsupported, type Scope, type Term } from "./scope.ts";

const ORDERINGS: Record<string, (gap: number) => boolean> = {
  "<": (gap) => gap < 0,
  "<=": (gap) => gap <= 0,
  ">": (gap) => gap > 0,
  ">=": (gap) => gap >= 0,
};

const JS_TYPES = {
  text: "string",
  number: "number",
  boolean: "boolean",
  null: "undefined",
  list: "object",
  object: "object",
};

export const neverEqual = (a: FieldType, b: FieldType): boolean =>
  !isOpen(a) && !isOpen(b) && mergeTypes(a, b).kind === "mixed";

export function binary(node: BinaryExpression, scope: Scope): Term {
  const { operator } = node;
  const [left, right] = [scope.compile(node.left), scope.compile(node.right)];
  if (/^[=!]==?$/.test(operator)) return equality(node, left, right, scope);
  if (operator === "in") return membership(node, left, right, scope);
  const ordering = ORDERINGS[operator];
  if (!ordering && !(operator in ARITHMETIC)) {
    const hint =
      { "^": ": for a power, write `**`", "&": ": write `&&`", "|": ": write `||`" }[operator as string] ?? "";
    return unsupported(scope, node, `\`${operator}\` is not supported${hint}.`);
  }
  const known = [left, right].map(({ type }) => type.kind).filter((kind) => kind === "text" || kind === "number");
  const takesText = ordering !== undefined || operator === "+";
  const kind =
    !takesText || (ordering && known.includes("number")) ? "number" : known.includes("text") ? "text" : known[0];
  const kinds = kind ? [kind] : (["number", "text"] as const);
  const a = demand<string | Numeric>(scope, node.left, left, [...kinds]);
  const b = demand<string | Numeric>(scope, node.right, right, [...kinds]);
  const text = textOf(scope, node);
  return {
    type: ordering
      ? BOOLEAN
      : kind === "text"
        ? TEXT
        : kind
          ? NUMBER
          : mergeTypes(required(left.type), required(right.type)),
    run(frame) {
      const x = a(frame);
      const y = b(frame);
      if (typeof x === "string" && typeof y === "string") {
        spend((x.length + y.length) * (ordering ? COST.readChar : COST.makeChar));
        return ordering ? ordering(compareValues(x, y)) : x + y;
      }
      if (typeof x === "string" || typeof y === "string")
        throw new Error(`\`${text}\` mixes text and a number in this row.`);
      if (ordering) return ordering(compareValues(x, y));
      try {
        return calculate(operator as Arithmetic, x, y);
      } catch (error) {
        throw Object.assign(error as Error, { message: `\`${text}\`: ${(error as Error).message}` });
      }
    },
  };
}

function equality(node: BinaryExpression, left: Term, right: Term, scope: Scope): Term {
  if (neverEqual(left.type, right.type)) {
    const sides = `\`${textOf(scope, node.left)}\` is ${describeType(left.type)} and \`${textOf(scope, node.right)}\` is ${describeType(right.type)}`;
    const hint = [left, right].some(({ type }) => type.kind === "list")
      ? "to look in a list, use `.includes(…)`"
      : "mend the quotes, or convert one with `Number(…)` or `String(…)`";
    mistyped(scope, node, `${sides}, so they are never equal: ${hint}.`);
  }
  const wanted = node.operator.startsWith("=");
  return {
    type: BOOLEAN,
    run(frame) {
      const a = left.run(frame);
      const b = right.run(frame);
      return (a === null || b === null ? a === b : sameValue(spendOn(a), spendOn(b))) === wanted;
    },
  };
}

function membership(node: BinaryExpression, left: Term, right: Term, scope: Scope): Term {
  if (right.type.kind === "list" || right.type.kind === "text") {
    return mistyped(scope, node, `Write \`${textOf(scope, node.right)}.includes(${textOf(scope, node.left)})\`.`);
  }
  const name = demand<string>(scope, node.left, left, ["text"]);
  const object = demand<Row>(scope, node.right, right, ["object"]);
  return { type: BOOLEAN, run: (frame) => getField(object(frame), name(frame)) !== null };
}

export function logical(node: LogicalExpression, scope: Scope): Term {
  if (node.operator === "??") {
    const [left, right] = [scope.compile(node.left), scope.compile(node.right)];
    const type = mergeTypes(left.type.kind === "null" ? right.type : required(left.type), right.type);
    return {
      type: left.type.kind === "unknown" ? left.type : type,
      run: (frame) => left.run(frame) ?? right.run(frame),
    };
  }
  const a = compileAs<boolean>(scope, node.left, "boolean");
  const b = compileAs<boolean>(scope, node.right, "boolean");
  return {
    type: BOOLEAN,
    run: node.operator === "&&" ? (frame) => a(frame) && b(frame) : (frame) => a(frame) || b(frame),
  };
}

export function unary(node: UnaryExpression, scope: Scope): Term {
  const { operator, argument } = node;
  if (operator === "!") {
    const test = compileAs<boolean>(scope, argument, "boolean");
    return { type: BOOLEAN, run: (frame) => !test(frame) };
  }
  if (operator === "-" || operator === "+") {
    const number = compileAs<Numeric>(scope, argument, "number");
    return { type: NUMBER, run: (frame) => calculate(operator, 0, number(frame)) };
  }
  if (operator !== "typeof") return unsupported(scope, node, `\`${operator}\` is not supported.`);
  const { run } = scope.compile(argument);
  return { type: TEXT, run: (frame) => JS_TYPES[kindOf(run(frame))] };
}

export function conditional(node: ConditionalExpression, scope: Scope): Term {
  const test = compileAs<boolean>(scope, node.test, "boolean");
  const [yes, no] = [scope.compile(node.consequent), scope.compile(node.alternate)];
  return { type: mergeTypes(yes.type, no.type), run: (frame) => (test(frame) ? yes.run(frame) : no.run(frame)) };
}
