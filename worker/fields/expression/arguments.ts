import type { AnyNode } from "acorn";
import { isNumeric, toDouble } from "../order.ts";
import { checkRegex, Pattern } from "../regex.ts";
import { describeType, NUMBER, TEXT, type FieldType, type Kind } from "../types.ts";
import { kindOf, type Value } from "../values.ts";
import { arrow } from "./arrows.ts";
import type { Parameter } from "./builtin.ts";
import { anyPart } from "./members.ts";
import { neverEqual } from "./operators.ts";
import { demand, FAULTY, isOpen, mistyped, textOf, unsupported, type Run, type Scope, type Term } from "./scope.ts";

/** A value, a `Pattern` or a callback. */
export interface Argument {
  type: FieldType;
  run: Run<unknown>;
}

export const takesArrow = ({ takes }: Parameter): boolean => ["test", "map", "compare", "fold"].includes(takes);

/** `receiver` is the type before the dot, and `start` that of the value which `reduce` starts from. */
export function arrowArgument(
  node: AnyNode,
  { takes }: Parameter,
  receiver: FieldType,
  start: FieldType | undefined,
  scope: Scope,
): Argument {
  const item = anyPart(receiver);
  const types =
    takes === "compare"
      ? [item, item]
      : takes === "fold"
        ? [folded(start ?? item), item, NUMBER, receiver]
        : [item, NUMBER, receiver];
  return arrow(node, takes, types, scope);
}

/** An empty object or list at the start says nothing of what the fold will put in it. */
const folded = (start: FieldType): FieldType =>
  start.kind === "object" && start.fields.length === 0 ? { kind: "mixed" } : start;

export function patternArgument(node: AnyNode, { takes }: Parameter, scope: Scope): Argument | undefined {
  if (takes !== "regex" && takes !== "pattern") return undefined;
  if (node.type === "ParenthesizedExpression") return patternArgument(node.expression, { takes } as Parameter, scope);
  const regex = node.type === "Literal" ? node.regex : undefined;
  if (!regex)
    return takes === "regex"
      ? unsupported(scope, node, "Write a regular expression between slashes, such as `/a+/i`.")
      : undefined;
  const fault = checkRegex(regex.pattern, regex.flags);
  if (fault) return unsupported(scope, node, fault);
  const pattern = new Pattern(regex.pattern, regex.flags);
  return { type: TEXT, run: () => pattern };
}

/** Holds a value to what its parameter takes. With `orNull`, a null gets through. */
export function valueArgument(
  node: AnyNode,
  term: Term,
  { takes }: Parameter,
  receiver: FieldType,
  scope: Scope,
  orNull = false,
): Argument {
  const { type } = term;
  if (takes === "any") return term;
  if (takes === "item" && receiver.kind !== "text") {
    if (receiver.kind !== "list" || !neverEqual(receiver.item, type)) return term;
    return mistyped(
      scope,
      node,
      `\`${textOf(scope, node)}\` is ${describeType(type)}, but the list holds ${describeType(receiver.item)}.`,
    );
  }
  if (takes === "numbers") return numbers(node, term, scope);
  const kinds = takes
    .replace(/item|pattern/, "text")
    .replace("exact", "number")
    .split("|") as Kind[];
  const run = demand(scope, node, term, kinds, orNull);
  if (takes !== "number") return { type, run };
  return {
    type,
    run(frame) {
      const value = run(frame);
      return isNumeric(value) ? toDouble(value) : value;
    },
  };
}

function numbers(node: AnyNode, term: Term, scope: Scope): Argument {
  const text = textOf(scope, node);
  const item = term.type.kind === "list" ? term.type.item : FAULTY.type;
  if (!isOpen(item) && item.kind !== "number") {
    const hint =
      item.kind === "list" ? "spread the list with `...`" : "convert with `Number`, or pick a number with `.map(…)`";
    mistyped(scope, node, `\`${text}\` needs numbers, and gets ${describeType(item)}: ${hint}.`);
  }
  const list = demand<Value[]>(scope, node, term, ["list"]);
  return {
    type: term.type,
    run(frame) {
      const items = list(frame);
      const other = items.find((each) => !isNumeric(each));
      if (other !== undefined)
        throw new Error(`\`${text}\` holds ${kindOf(other)} in this row, where numbers are needed.`);
      return items;
    },
  };
}
