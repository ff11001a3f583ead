import type { AnyNode } from "acorn";
import { COST, spend, spendOn } from "../budget.ts";
import { toDouble, type Numeric } from "../order.ts";
import type { FieldType } from "../types.ts";
import type { Value } from "../values.ts";
import { isFree, property, stepOf } from "./members.ts";
import { demand, FAULTY, textOf, unsupported, type Run, type Scope, type Term } from "./scope.ts";

export type Callback = (...values: Value[]) => Value;

function bind(pattern: AnyNode | null, term: Term, bound: Map<string, Term>, scope: Scope): void {
  if (pattern === null) return;
  if (pattern.type === "Identifier") return void bound.set(pattern.name, term);
  const inner = (step: string | number, node: AnyNode) =>
    bind(node, property(term, "item", step, node, scope), bound, scope);
  if (pattern.type === "ArrayPattern") return pattern.elements.forEach((element, at) => element && inner(at, element));
  if (pattern.type !== "ObjectPattern") return void unsupported(scope, pattern, "Give this argument a plain name.");
  for (const part of pattern.properties) {
    const name = part.type === "Property" ? stepOf({ property: part.key, computed: part.computed }) : undefined;
    if (part.type === "Property" && name !== undefined) inner(name, part.value);
    else unsupported(scope, part, "Name each field that you need.");
  }
}

/** The arrow function itself, or for the name of a function, as in `.map(Number)`, one that calls it. */
function partsOf(node: AnyNode, scope: Scope): { params: AnyNode[]; body: AnyNode } | undefined {
  if (node.type === "ArrowFunctionExpression" && !node.async) {
    const [only, more] = node.body.type === "BlockStatement" ? node.body.body : [];
    return { params: node.params, body: (only?.type === "ReturnStatement" && !more && only.argument) || node.body };
  }
  const head = node.type === "MemberExpression" ? node.object : node;
  if (head.type !== "Identifier" || !isFree(head.name, scope)) return undefined;
  const item = { ...head, name: "each item", start: node.start, end: node.end };
  return {
    params: [item],
    body: { ...node, type: "CallExpression", callee: node, arguments: [item], optional: false } as AnyNode,
  };
}

/** Compiles the argument of `map` and its kin. `role` says what it must give, and `types` what it gets. */
export function arrow(
  node: AnyNode,
  role: string,
  types: FieldType[],
  scope: Scope,
): { type: FieldType; run: Run<Callback> } {
  const parts = partsOf(node, scope);
  if (!parts || parts.params.length > types.length) {
    const example = types.length > 2 && role !== "fold" ? "item => …" : "(a, b) => …";
    unsupported(scope, node, `\`${textOf(scope, node)}\` must be an arrow function such as \`${example}\`.`);
    return { type: FAULTY.type, run: () => () => null };
  }
  const { params, body } = parts;
  const first = scope.slots;
  const bound = new Map(scope.bound);
  for (const [at, param] of params.entries()) {
    bind(param, { type: types[at] ?? FAULTY.type, run: (frame) => frame[first + at] ?? null }, bound, scope);
  }
  const term = scope.compile(body, { bound, slots: first + params.length });
  const gap = role === "compare" && demand<Numeric>(scope, body, term, ["number"]);
  const result: Run = gap
    ? (frame) => toDouble(gap(frame))
    : role === "test"
      ? demand(scope, body, term, ["boolean"])
      : (frame) => spendOn(term.run(frame), COST.makeChar);
  const steps = COST.makeItem + (body.end - body.start) / 4;
  return {
    type: term.type,
    run:
      (frame) =>
      (...values) => {
        spend(steps);
        for (let at = 0; at < params.length; at++) frame[first + at] = values[at] ?? null;
        return result(frame);
      },
  };
}
