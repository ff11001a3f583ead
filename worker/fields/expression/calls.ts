import type { AnyNode, CallExpression, NewExpression } from "acorn";
import { COST, OverBudget, spend } from "../budget.ts";
import { suggest } from "../suggest.ts";
import { nullable, type FieldType } from "../types.ts";
import type { Value } from "../values.ts";
import { arrowArgument, patternArgument, takesArrow, valueArgument, type Argument } from "./arguments.ts";
import { signatureOf, type Builtin } from "./builtin.ts";
import { listTerm } from "./literals.ts";
import { stepOf } from "./members.ts";
import { BUILTINS } from "./reference.ts";
import { FAULTY, itemOf, report, textOf, unsupported, type Scope, type Term } from "./scope.ts";

const byName = (method: boolean) =>
  new Map(BUILTINS.filter((each) => each.method === method).map((each) => [each.name, each]));
const FUNCTIONS = byName(false);
const METHODS = byName(true);
const NAMESPACES = ["Math", "Number", "Array", "Object", "JSON", "Date"];

const INSTEAD = new Map([
  ["Math.random", "Runs must repeat exactly: use `sample` or `split`."],
  ["Date.now", "Runs must repeat exactly: write the date out."],
  ...Object.entries({
    lower: "toLowerCase",
    upper: "toUpperCase",
    strip: "trim",
    contains: "includes",
    has: "includes",
    substr: "slice",
    push: "concat",
  }).map(([foreign, name]): [string, string] => [foreign, `Use \`${name}\`.`]),
]);

function noSuch(what: string, name: string, among: Map<string, Builtin>, node: AnyNode, scope: Scope): Term {
  const { nearest } = suggest(name, [...among.keys()]);
  const guess =
    nearest.length > 0 ? `Did you mean \`${nearest.join("` or `")}\`?` : `Available: ${[...among.keys()].join(", ")}.`;
  return report(scope, node, {
    code: "bad_expression",
    message: `There is no ${what} \`${name}\`. ${INSTEAD.get(name) ?? guess}`,
    nearest,
  });
}

/** True where a `?.` stands in the chain, whose null then passes through every call after it. */
const isOptional = (node: AnyNode): boolean =>
  node.type === "MemberExpression"
    ? node.optional || isOptional(node.object)
    : node.type === "CallExpression" && isOptional(node.callee);

export function call(node: CallExpression, scope: Scope): Term {
  const { callee } = node;
  const step = callee.type === "MemberExpression" ? stepOf(callee) : undefined;
  const owner = callee.type === "MemberExpression" ? callee.object : callee;
  const isFunction =
    owner.type === "Identifier" &&
    (owner === callee || (NAMESPACES.includes(owner.name) && !METHODS.has(String(step))));
  if (isFunction) {
    const name = owner === callee ? owner.name : `${owner.name}.${step}`;
    const found = FUNCTIONS.get(name);
    return found ? apply(found, node, node.arguments, scope) : noSuch("function", name, FUNCTIONS, callee, scope);
  }
  if (callee.type !== "MemberExpression" || step === undefined)
    return unsupported(scope, callee, "Only a function or method can be called, by its name.");
  const found = METHODS.get(step === "has" && owner.type === "NewExpression" ? "includes" : String(step));
  if (found) return apply(found, node, [owner, ...node.arguments], scope);
  scope.compile(owner);
  return noSuch("method", String(step), METHODS, callee.property, scope);
}

export function construct(node: NewExpression, scope: Scope): Term {
  const name = textOf(scope, node.callee);
  const unique = FUNCTIONS.get("unique");
  if (name === "Set" && unique) return apply(unique, node, node.arguments, scope);
  const hint =
    name === "Date"
      ? ": compare ISO dates as text, or use `Date.parse(text)`"
      : name === "RegExp"
        ? ": write it between slashes"
        : "";
  return unsupported(scope, node, `\`new ${name}\` is not supported${hint}.`);
}

function compileArguments({ parameters, method }: Builtin, node: AnyNode, nodes: AnyNode[], scope: Scope): Argument[] {
  const values: Argument[] = [];
  for (const [at, parameter] of parameters.entries()) {
    const given = nodes[at];
    const receiver = values[0]?.type ?? FAULTY.type;
    if (parameter.rest) {
      const list = valueArgument(node, listTerm(nodes.slice(at), scope), parameter, receiver, scope);
      values.push({ ...list, type: itemOf(list.type) });
    } else if (given) {
      const orNull = method && at === 0 && isOptional(node);
      values.push(
        takesArrow(parameter)
          ? FAULTY
          : (patternArgument(given, parameter, scope) ??
              valueArgument(given, scope.compile(given), parameter, receiver, scope, orNull)),
      );
    }
  }
  // Arrow functions come last, since the type of `reduce`'s start is that of its function's first argument.
  const [parameter, given, receiver] = [parameters[1], nodes[1], values[0]];
  if (parameter && given && receiver && takesArrow(parameter))
    values[1] = arrowArgument(given, parameter, receiver.type, values[2]?.type, scope);
  return values;
}

function apply(builtin: Builtin, node: AnyNode, nodes: AnyNode[], scope: Scope): Term {
  const { parameters, returns } = builtin;
  const least = parameters.filter(({ optional, rest }) => !optional && !rest).length;
  if (nodes.length < least || (nodes.length > parameters.length && !parameters.at(-1)?.rest)) {
    return unsupported(
      scope,
      node,
      `\`${textOf(scope, node)}\` has the wrong number of arguments: it takes \`${signatureOf(builtin)}\`.`,
    );
  }
  const compiled = compileArguments(builtin, node, nodes, scope);
  const type: FieldType = typeof returns === "function" ? returns(...compiled.map((each) => each.type)) : returns;
  const optional = builtin.method && isOptional(node);
  const hasArrow = parameters.some(takesArrow);
  const text = textOf(scope, node);
  return {
    type: optional ? nullable(type) : type,
    run(frame) {
      const values: unknown[] = [];
      for (const { run } of compiled) {
        const value = run(frame);
        if (optional && value === null && values.length === 0) return null;
        spend(
          typeof value === "string"
            ? value.length * COST.readChar
            : Array.isArray(value)
              ? value.length * COST.readItem
              : 0,
        );
        values.push(value);
      }
      try {
        return paidFor(builtin.run(...(values as never[])));
      } catch (error) {
        if (error instanceof OverBudget || hasArrow) throw error;
        throw new Error(`\`${text}\`: ${(error as Error).message}`, { cause: error });
      }
    },
  };
}

function paidFor(result: Value): Value {
  if (typeof result === "number" && !Number.isFinite(result)) throw new Error("The result is not a finite number.");
  spend(
    COST.makeItem +
      (typeof result === "string"
        ? result.length * COST.makeChar
        : Array.isArray(result)
          ? result.length * COST.makeItem
          : 0),
  );
  return result;
}
