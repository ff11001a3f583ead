import { AssignTag, ForTag, Output, toValueSync, TypeGuards, Value, type Template, type Token } from "liquidjs";
import type { Step } from "../path.ts";

/** One mention of a field, or of something inside one. */
export interface Use {
  /** From the row. A loop's variable stands for the first item of its list. */
  steps: Step[];
  /** `shown` where the value ends up in the text as it is, and `looped` where a loop goes through it. */
  role: "shown" | "looped" | "read";
  range: [number, number];
  /** Where the prompt spells out the field's name, unless it gets there through a variable of its own. */
  name?: [number, number];
}

/** The prompt's own variables: each the path that it stands for, or null where that is not known. */
type Locals = Map<string, Step[] | null>;

/** Liquid would read `{{ First name }}` as `{{ First }}`. */
export const hasLooseValue = (template: Template): boolean =>
  Array.from(template.arguments?.() ?? []).some(
    (each) =>
      each instanceof Value &&
      each.initial.postfix.length > 1 &&
      !each.initial.postfix.some(TypeGuards.isOperatorToken),
  );

export const childrenOf = (template: Template): Template[] =>
  template.children ? toValueSync(template.children(false, true)) : [];

function tokensOf(argument: Value | Token): Token[] {
  if (!(argument instanceof Value)) return [argument];
  const values = argument.filters.flatMap((filter) =>
    filter.args.map((each) => (Array.isArray(each) ? each[1] : each)),
  );
  return [...argument.initial.postfix, ...values.filter((token) => token !== undefined)];
}

/** Lists what a parsed prompt reads of the row. `row` is the whole of it, unless a field has that name. */
export function usesOf(templates: Template[], rowIsField = false): Use[] {
  const uses: Use[] = [];
  const assigned: Locals = new Map();

  function read(token: Token, role: Use["role"], locals: Locals): Step[] | null {
    if (TypeGuards.isRangeToken(token)) for (const end of [token.lhs, token.rhs]) read(end, "read", locals);
    if (!TypeGuards.isPropertyAccessToken(token)) return null;
    const { props, begin, end, input } = token;
    for (const prop of props) read(prop, "read", locals);
    const known = props.findIndex((prop) => !("content" in prop));
    const steps = props.slice(0, known < 0 ? undefined : known).map((prop) => (prop as { content: Step }).content);
    const [head] = steps;
    if (token.variable || head === undefined) return null;
    const scope = [locals, assigned].find((each) => each.has(String(head)));
    const base = scope ? scope.get(String(head)) : [];
    if (!base) return null;
    const skipped = scope || (head === "row" && !rowIsField && steps.length > 1) ? 1 : 0;
    const named = props[skipped]?.end ?? end;
    const use: Use = {
      steps: [...base, ...steps.slice(skipped)],
      role: known < 0 ? role : "read",
      range: [begin, end],
    };
    uses.push(
      scope
        ? use
        : { ...use, name: [begin, input[named] === "]" && /["']/.test(input.charAt(named - 1)) ? named + 1 : named] },
    );
    return known < 0 ? use.steps : null;
  }

  function visit(template: Template, locals: Locals): void {
    const given = Array.from(template.arguments?.() ?? []);
    const [first] = given;
    const kept = first instanceof Value && first.filters.every(({ name }) => !/^(size|map|first|last)$/.test(name));
    const role = template instanceof ForTag ? "looped" : template instanceof Output && kept ? "shown" : "read";
    const paths = given.flatMap(tokensOf).map((token, at) => read(token, at === 0 ? role : "read", locals));
    const [path = null] = paths;
    const inner =
      template instanceof ForTag
        ? new Map([...locals, ["forloop", null], [template.variable, path && [...path, 0]]])
        : locals;
    for (const child of childrenOf(template)) visit(child, inner);
    const alias =
      template instanceof AssignTag && first instanceof Value && first.filters.length === 0 && paths.length === 1;
    for (const { content } of template.localScope?.() ?? [])
      assigned.set(content, alias && !assigned.has(content) ? path : null);
  }

  for (const template of templates) visit(template, new Map());
  return uses;
}
