import { type AnyNode, parse } from "acorn";

/** The names by which weighed code reaches the meter. */
export const METER = { value: "__value", weigh: "__weigh", reserve: "__reserve", settle: "__settle" };

const isNode = (value: unknown): value is AnyNode => typeof (value as AnyNode | null)?.type === "string";

const isSum = (node: AnyNode): boolean => node.type === "BinaryExpression" && node.operator === "+";

/** Its value is written out in the code, or has been weighed already. */
const isLight = (node: AnyNode): boolean =>
  node.type === "PrivateIdentifier" ||
  node.type === "BinaryExpression" ||
  (node.type === "Literal" && !node.bigint && node.end - node.start < 100);

/** The parts of a node whose size decides how long the node takes. */
function operandsOf(node: AnyNode): (AnyNode | null | undefined)[] {
  switch (node.type) {
    case "BinaryExpression":
      if (/^[=!]==$/.test(node.operator) && [node.left, node.right].some(({ type }) => type === "Literal")) return [];
      return node.operator === "+" ? [] : [node.left, node.right];
    case "UnaryExpression":
      return /^[-+~]$/.test(node.operator) ? [node.argument] : [];
    case "AssignmentExpression":
      return node.operator === "=" || node.operator === "+=" ? [] : [node.right];
    case "MemberExpression":
      return node.computed ? [node.property] : [];
    case "Property":
      return node.computed ? [node.key] : [];
    case "TemplateLiteral":
      return node.expressions;
    case "SwitchStatement":
      return [node.discriminant];
    default:
      return [];
  }
}

/**
 * The body with a meter around each step whose time grows with its values, which QuickJS would count as one or not at
 * all. A clock cannot bound them, since it stands still while a deployed Worker computes.
 */
export function weighed(body: string): string {
  const { value, weigh, reserve, settle } = METER;
  // Numbers, which most operands are, cost no call.
  const metered = (text: string, how: string) =>
    `(typeof (${value} = (${text})) === "number" ? ${value} : ${weigh}(${value}, "${how}"))`;

  function write(node: AnyNode, inSum = false): string {
    const operands = operandsOf(node);
    const copied =
      node.type === "SpreadElement"
        ? node.argument
        : node.type === "ForInStatement"
          ? node.right
          : node.type === "VariableDeclarator" && /\.\.\./.test(body.slice(node.start, node.id.end))
            ? node.init
            : undefined;
    const children = Object.values(node).flat().filter(isNode);
    let [text, at] = ["", node.start];
    for (const child of children.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
      // A shorthand property is both its key and its value.
      if (child.start < at) continue;
      const inner = write(child, isSum(node));
      const how = child === copied ? "copied" : operands.includes(child) && !isLight(child) ? "read" : undefined;
      text += body.slice(at, child.start) + (how ? metered(inner, how) : inner);
      at = child.end;
    }
    text += body.slice(at, node.end);
    // The parenthesis that a meter opens with must not continue the line before.
    if (node.type === "ExpressionStatement" && !node.directive) return `{${text}}`;
    if (node.type !== "BinaryExpression" && node.type !== "AssignmentExpression") return text;
    // A long sum is weighed once, since a meter at each step would nest too deeply.
    if (inSum && isSum(node)) return text;
    if (node.operator.startsWith("**")) return ` ${settle}(${reserve}(), ${text})`;
    return /^(\+|\*|<<|>>)=?$/.test(node.operator) ? metered(text, "made") : text;
  }

  const tree = parse(body, { ecmaVersion: 2025, allowReturnOutsideFunction: true });
  return write(tree);
}
