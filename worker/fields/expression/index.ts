import type { AnyNode } from "acorn";
import { resetBudget } from "../budget.ts";
import { isFault, type Fault } from "../path.ts";
import type { FieldType, Schema } from "../types.ts";
import type { Row, Value } from "../values.ts";
import { call, construct } from "./calls.ts";
import { array, literal, object, template } from "./literals.ts";
import { identifier, isIdentifier, member } from "./members.ts";
import { binary, conditional, logical, unary } from "./operators.ts";
import { parse } from "./parse.ts";
import { demand, FAULTY, MAX_FAULTS, textOf, unsupported, type Run, type Scope, type Term } from "./scope.ts";
import { isTooIntricate, TOO_INTRICATE } from "../extent.ts";

const MAX_DEPTH = 200;

function compileNode(node: AnyNode, scope: Scope): Term {
  switch (node.type) {
    case "Identifier":
      return identifier(node, scope);
    case "MemberExpression":
      return member(node, scope);
    case "Literal":
      return literal(node, scope);
    case "TemplateLiteral":
      return template(node, scope);
    case "ArrayExpression":
      return array(node, scope);
    case "ObjectExpression":
      return object(node, scope);
    case "UnaryExpression":
      return unary(node, scope);
    case "BinaryExpression":
      return binary(node, scope);
    case "LogicalExpression":
      return logical(node, scope);
    case "ConditionalExpression":
      return conditional(node, scope);
    case "CallExpression":
      return call(node, scope);
    case "NewExpression":
      return construct(node, scope);
    case "ParenthesizedExpression":
    case "ChainExpression":
      return scope.compile(node.expression);
    case "AssignmentExpression":
      return unsupported(scope, node, "An expression changes nothing. To compare, write `==`.");
    default:
      return unsupported(
        scope,
        node,
        `\`${textOf(scope, node)}\` is not supported in an expression: for statements and loops, use \`code\`.`,
      );
  }
}

/** Checks and compiles in one walk. */
function analyse(source: string, schema: Schema): { term: Term; scope: Scope; tree?: AnyNode } {
  let depth = 0;
  const scope: Scope = {
    source,
    schema,
    bound: new Map(),
    slots: 1,
    faults: [],
    uses: [],
    compile(node, changes) {
      if (depth >= MAX_DEPTH) return unsupported(this, node, `An expression may be at most ${MAX_DEPTH} levels deep.`);
      depth++;
      const term = compileNode(node, changes ? { ...this, ...changes } : this);
      depth--;
      return isTooIntricate(term.type) ? unsupported(this, node, TOO_INTRICATE) : term;
    },
  };
  const tree = parse(source);
  if (!isFault(tree)) return { term: scope.compile(tree), scope, tree };
  scope.faults.push(tree);
  return { term: FAULTY, scope };
}

export function checkExpression(source: string, schema: Schema): { type: FieldType; faults: Fault[] } {
  const { term, scope } = analyse(source, schema);
  return { type: term.type, faults: scope.faults.slice(0, MAX_FAULTS) };
}

function onRows<T>(run: Run<T>, { faults: [fault] }: Scope): (row: Row) => T {
  if (fault) throw new Error(fault.message);
  return (row) => {
    resetBudget();
    return run([row]);
  };
}

/** The function throws where a row's values do not suit the expression, naming the part at fault. */
export function compileExpression(source: string, schema: Schema): (row: Row) => Value {
  const { term, scope } = analyse(source, schema);
  return onRows(term.run, scope);
}

/** As `compileExpression`, and a result that is not true or false also throws. */
export function compileCondition(source: string, schema: Schema): (row: Row) => boolean {
  const { term, scope, tree } = analyse(source, schema);
  return onRows(tree ? demand<boolean>(scope, tree, term, ["boolean"]) : () => false, scope);
}

/** Follows a top-level field's new name. Texts, nested fields and arguments of the old name stay as they are. */
export function renameInExpression(source: string, from: string, to: string): string {
  const { uses } = analyse(source, []).scope;
  const shadowed = source.includes("=>") && source.split(/[^\p{ID_Continue}$]+/u).includes(to);
  const plain = !shadowed && isIdentifier(to) && analyse(to, []).scope.uses.length === 1;
  return uses
    .filter(({ name }) => name === from)
    .toSorted((a, b) => b.node.start - a.node.start)
    .reduce((text, { node, form }) => {
      const name = plain && form !== "member" ? to : `row[${JSON.stringify(to)}]`;
      return text.slice(0, node.start) + (form === "shorthand" ? `${from}: ${name}` : name) + text.slice(node.end);
    }, source);
}
