import { LiquidError, Output, ParseError, toValueSync, type Template } from "liquidjs";
import { COST, OverBudget, resetBudget, spend } from "./budget.ts";
import { formatPath, isFault, typeIn, type Fault } from "./path.ts";
import { FILTER_NAMES, liquid, RowContext, TAG_COST } from "./prompt/liquid.ts";
import { childrenOf, hasLooseValue, usesOf, type Use } from "./prompt/uses.ts";
import { suggest } from "./suggest.ts";
import { describeType, findField, MIXED, NUMBER, UNKNOWN, withFields, type FieldType, type Schema } from "./types.ts";
import type { Row } from "./values.ts";

const MAX_DEPTH = 20;
const ESCAPING = "To send braces as they are, put them between `{% raw %}` and `{% endraw %}`.";

const quoted = (name: string): string => `row[${JSON.stringify(name)}]`;

function everyPart(templates: Template[], depth = 0): Template[] {
  if (depth > MAX_DEPTH && templates.length > 0) throw new Error(`tags may be at most ${MAX_DEPTH} levels deep`);
  return templates.flatMap((template) => [template, ...everyPart(childrenOf(template), depth + 1)]);
}

function parse(text: string): Template[] | Fault {
  try {
    const templates = liquid.parse(text);
    const loose = everyPart(templates).find(hasLooseValue);
    if (loose) throw new ParseError(new Error(`${loose.token.getText()} holds several values`), loose.token);
    return templates;
  } catch (error) {
    const token = error instanceof LiquidError ? error.token : undefined;
    const problem = (error as Error).message.replace(/, line:\d+, col:\d+$/, "").slice(0, 200);
    const [, filter] = /^undefined filter: (.*)/.exec(problem) ?? [];
    const opened = token ? text.lastIndexOf("{{", token.begin) : -1;
    const [, words] =
      /^\{\{\s*([\p{L}\p{N}_][\p{L}\p{N}_ ]{0,200}?)\s*\}\}/u.exec(text.slice(Math.max(0, opened))) ?? [];
    const hint = filter
      ? suggest(filter, FILTER_NAMES).hint
      : words?.includes(" ")
        ? `Write \`{{ ${quoted(words)} }}\`.`
        : ESCAPING;
    return {
      code: "bad_prompt",
      message: `The prompt is not valid Liquid: ${problem}. ${hint}`,
      ...(token && { range: [token.begin, token.end] }),
    };
  }
}

function checkUse({ steps, role }: Use, schema: Schema): Fault | undefined {
  let type: FieldType = { kind: "object", fields: schema };
  if (steps.length === 1 && steps[0] === "row" && !findField(schema, "row")) return undefined;
  for (const [depth, step] of steps.entries()) {
    const next: FieldType | Fault =
      liquidStep(type, step, depth) ?? typeIn(type, step, formatPath(steps.slice(0, depth)));
    if (!isFault(next)) type = next;
    else {
      const meant = findField(schema, steps.join("."))
        ? steps.join(".")
        : next.nearest?.find((name) => depth === 0 && /[\s.]/.test(name));
      return meant ? { ...next, message: `${next.message} Write it as \`{{ ${quoted(meant)} }}\`.` } : next;
    }
  }
  const subject = formatPath(steps);
  const wrong = (message: string): Fault => ({
    code: "wrong_type",
    subject,
    message: `\`${subject}\` is ${describeType(type)}, ${message}.`,
  });
  const { kind } = type.kind === "list" ? type.item : type;
  if (role === "shown" && kind === "image") return wrong("and a prompt holds only text: name it in `images`");
  if (role === "shown" && kind === "file") return wrong("and a prompt holds only text: add `read_document`");
  return role === "looped" && ["text", "number", "boolean"].includes(type.kind)
    ? wrong("and a loop needs a list")
    : undefined;
}

/** What Liquid adds to every value: `size`, `first` and `last`, and an object's pairs in a loop. */
function liquidStep(type: FieldType, step: string | number, depth: number): FieldType | undefined {
  if (depth === 0 || (type.kind === "object" && findField(type.fields, String(step)))) return undefined;
  if (step === "size" && ["text", "list", "object"].includes(type.kind)) return NUMBER;
  if (type.kind === "list" && (step === "first" || step === "last")) return type.item;
  return type.kind === "object" && step === 0 ? UNKNOWN : undefined;
}

/** `variables` are names that the operator supplies besides the row's fields. */
export function checkTemplate(text: string, schema: Schema, variables: string[] = []): Fault[] {
  const templates = parse(text);
  if (isFault(templates)) return [templates];
  const known = withFields(schema, Object.fromEntries(variables.map((name) => [name, MIXED])));
  const faults: Fault[] = [];
  for (const use of usesOf(templates, Boolean(findField(schema, "row")))) {
    const fault = checkUse(use, known);
    if (fault && faults.push({ ...fault, range: use.range }) >= 20) break;
  }
  return faults;
}

/** The function throws where the row has a null that the prompt neither tests for nor gives a `default`. */
export function compileTemplate(text: string): (row: Row) => string {
  const templates = parse(text);
  if (isFault(templates)) throw new Error(templates.message);
  for (const part of everyPart(templates)) {
    const render = part.render.bind(part);
    const cost =
      TAG_COST + part.token.size() * (part instanceof Output || part.children ? COST.readItem : COST.makeChar);
    part.render = (context, emitter) => (spend(cost), render(context, emitter));
  }
  return (row) => {
    resetBudget();
    try {
      return toValueSync(liquid.renderer.renderTemplates(templates, new RowContext(row))) as string;
    } catch (error) {
      throw error instanceof LiquidError ? explain(error) : error;
    }
  };
}

function explain({ name, token, originalError, message }: LiquidError): Error {
  if (originalError instanceof OverBudget) return originalError;
  const place = token.getText().slice(0, 80);
  if (name !== "UndefinedVariableError")
    return new Error(`In the prompt, \`${place}\` fails. ${originalError?.message ?? message}`);
  return new Error(
    `The prompt needs \`${place}\`, which is null or missing in this row. Give it a default, as in \`{{ ${place} | default: "none" }}\`, or test it with \`{% if %}\`.`,
  );
}

function usesIn(text: string): Use[] {
  const templates = parse(text);
  return isFault(templates) ? [] : usesOf(templates);
}

/** The top-level fields that a prompt reads. */
export const templateFields = (text: string): string[] => [
  ...new Set(usesIn(text).map(({ steps }) => String(steps[0]))),
];

/** Follows a top-level field's new name. */
export function renameInTemplate(text: string, from: string, to: string): string {
  const plain = /^[\p{L}_][\p{L}\p{N}_]*$/u.test(to) && templateFields(`{{ ${to} }}`)[0] === to;
  return usesIn(text)
    .flatMap(({ steps, name }) => (name && steps[0] === from ? [name] : []))
    .toSorted(([a], [b]) => b - a)
    .reduce((result, [start, end]) => result.slice(0, start) + (plain ? to : quoted(to)) + result.slice(end), text);
}
