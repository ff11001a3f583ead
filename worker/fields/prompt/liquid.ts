import { Context, defaultOperators, filters, Liquid, toValue, type FilterImplOptions } from "liquidjs";
import { COST, spend, spendOn, spendOnSearch } from "../budget.ts";
import { compareNumbers, isNumeric } from "../order.ts";
import { isExact, toText, type Row, type Value } from "../values.ts";

const TAGS = ["if", "unless", "case", "for", "break", "continue", "assign", "capture", "comment", "#", "raw"];

/** None reads a file, the clock or chance, so a row always gives the same prompt. */
const FILTERS = {
  text: "append prepend upcase downcase capitalize strip lstrip rstrip squish strip_newlines normalize_whitespace remove remove_first remove_last replace replace_first replace_last split truncate truncatewords number_of_words escape url_encode",
  number: "abs at_least at_most ceil floor round plus minus times divided_by modulo",
  any: "default json size first last slice join reverse sort sort_natural map sum compact concat uniq where reject find",
};

export const FILTER_NAMES = Object.values(FILTERS).flatMap((names) => names.split(" "));

/** Liquid's interpreter takes this many steps of the budget over one tag or one turn of a loop. */
export const TAG_COST = 50;

/** Lists and objects are written as JSON, and null is never a blank (X5). */
function write(output: unknown): string {
  const value = toValue(output) as Value | undefined;
  if (value === null || value === undefined) throw new Error("It gives null.");
  return toText(spendOn(value, COST.makeChar));
}

function asNumber(value: Value): Value {
  if (isExact(value) || Number.isNaN(Number(toText(value).trim() || NaN)))
    throw new Error(`It cannot calculate with ${toText(value).slice(0, 40)}.`);
  return value;
}

function guarded(name: string): FilterImplOptions {
  const is = (kind: keyof typeof FILTERS) => FILTERS[kind].split(" ").includes(name);
  const [takesText, takesNumber] = [is("text"), is("number")];
  const filter = filters[name] as Extract<FilterImplOptions, (...values: never[]) => unknown>;
  return function (input: unknown, ...rest: Value[]) {
    if (name === "default") return filter.call(this, input, ...rest);
    const value = spendOn(toValue(input) as Value, COST.makeChar);
    if (value === null || value === undefined) throw new Error(`\`${name}\` gets null.`);
    const values = spendOn(rest, COST.makeChar).map((each) =>
      !takesNumber && name !== "concat" && typeof each === "object" ? write(each) : each,
    );
    if (/^(split|re[mp])/.test(name)) spendOnSearch(value, values[0]);
    if (name === "json") return JSON.stringify(value, null, Math.min(Number(values[0] ?? 0), 4));
    if (!takesText && !takesNumber && !Array.isArray(value) && typeof value !== "string" && name !== "size")
      throw new Error(`\`${name}\` needs a list.`);
    if (takesNumber) return filter.call(this, asNumber(value), ...values.map(asNumber));
    return filter.call(
      this,
      takesText ? write(value) : name === "join" && Array.isArray(value) ? value.map(write) : value,
      ...values,
    );
  };
}

/** Liquid cannot read an exact number, but it can its digits. */
const comparable = (value: Value): Value => (isExact(value) ? value.rawJSON : spendOn(value));

const COMPARISONS: Record<string, number[]> = {
  "==": [0],
  "!=": [-1, 1],
  "<": [-1],
  "<=": [-1, 0],
  ">": [1],
  ">=": [0, 1],
};

const operators = Object.fromEntries(
  Object.entries(defaultOperators).map(([name, operator]) => {
    const signs = COMPARISONS[name];
    if (!signs && name !== "contains") return [name, operator];
    const compare = (a: Value, b: Value, context: Context): boolean => {
      if (!signs) spendOnSearch(a, b);
      else if (isNumeric(a) && isNumeric(b)) return signs.includes(compareNumbers(a, b));
      return (operator as (...values: unknown[]) => boolean)(comparable(a), comparable(b), context);
    };
    return [name, compare];
  }),
);

export const liquid = new Liquid({
  templates: {},
  strictVariables: true,
  strictFilters: true,
  lenientIf: true,
  outputEscape: write,
  operators,
});

for (const name of Object.keys(liquid.tags)) if (!TAGS.includes(name)) delete liquid.tags[name];
for (const name of Object.keys(liquid.filters)) delete liquid.filters[name];
for (const name of FILTER_NAMES) liquid.registerFilter(name, guarded(name));

const limits = {
  liquid,
  memoryLimit: { use: (count: number) => spend(count * 2), check: (count: number) => spend(count * COST.readChar) },
  renderLimit: { check: () => spend(TAG_COST) },
} as unknown as ConstructorParameters<typeof Context>[3];

/** Shows a prompt one row. A null reads as undefined, which Liquid refuses unless the prompt tests for it. */
export class RowContext extends Context {
  constructor(row: Row) {
    super(row, liquid.options, { sync: true, globals: { row } }, limits);
  }

  override readProperty(...place: Parameters<Context["readProperty"]>): unknown {
    const value: unknown = super.readProperty(...place);
    if (typeof value === "string" || Array.isArray(value)) spend(value.length * COST.readChar);
    return value ?? undefined;
  }
}
