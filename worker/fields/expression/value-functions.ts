import { COST, spend, spendOn } from "../budget.ts";
import { isNumeric, type Numeric } from "../order.ts";
import { BOOLEAN, listOf, mergeTypes, MIXED, nullable, NUMBER, TEXT } from "../types.ts";
import { numberFrom, parseJson, toText, type Row, type Value } from "../values.ts";
import { builtin } from "./builtin.ts";
import { anyPart } from "./members.ts";

const DECIMAL = /^([+-]?)0*(\d*)(?:\.(\d*))?(e[+-]?\d{1,3})?/i;

/** The number that a text starts with, and the rest of the text. */
function leadingNumber(text: string): { number?: Numeric; rest: string } {
  const [all = "", sign, whole, fraction, exponent = ""] = DECIMAL.exec(text) ?? [];
  if (!/\d/.test(all.slice(0, all.length - exponent.length))) return { rest: text };
  return {
    number: numberFrom(`${sign === "-" ? "-" : ""}${whole || 0}${fraction ? `.${fraction}` : ""}${exponent}`),
    rest: text.slice(all.length),
  };
}

function wholly(value: Value): Numeric | undefined {
  if (isNumeric(value)) return value;
  if (typeof value !== "string") return typeof value === "boolean" ? Number(value) : undefined;
  const { number, rest } = leadingNumber(value.trim());
  return rest ? undefined : number;
}

function orFail(number: Numeric | undefined, value: Value): Numeric {
  if (number === undefined)
    throw new Error(
      `${JSON.stringify(toText(value).slice(0, 40))} is not a number. Test for that first, with \`isNaN(…)\`.`,
    );
  return number;
}

const toNumber = (value: Value): Numeric => orFail(wholly(value), value);
const parseFloat = (value: Value): Numeric => orFail(leadingNumber(toText(value).trim()).number, value);

function parseInt(value: Value, base = 10): Numeric {
  const text = toText(value).trim();
  const inBase = Number.parseInt(text, base);
  if (base !== 10) return orFail(Number.isSafeInteger(inBase) ? inBase : undefined, value);
  return orFail(leadingNumber(/^[+-]?\d+/.exec(text)?.[0] ?? "").number, value);
}

function parseDate(text: string): number {
  const zoned = /^\d{4}-\d\d-\d\d[T ][\d:.]+$/.test(text) ? `${text}Z` : text;
  const time = /^\d{4}-\d\d/.test(text) ? Date.parse(zoned) : NaN;
  if (Number.isNaN(time)) throw new Error(`${JSON.stringify(text.slice(0, 40))} is not a date such as 2027-01-31.`);
  return time;
}

const fromEntries = (pairs: Value[]): Row =>
  Object.fromEntries(
    spendOn(pairs).map((pair) => {
      if (!Array.isArray(pair) || typeof pair[0] !== "string")
        throw new Error("Each item must be a list of a name and a value.");
      return [pair[0], pair[1] ?? null];
    }),
  );

const written = (value: Value): string => toText(spendOn(value, COST.makeChar));

export const VALUE_FUNCTIONS = [
  builtin("String(value: text|exact|boolean|list|object)", TEXT, "As text. A list or object gives its JSON.", written),
  builtin("exact|text|boolean.toString()", TEXT, "As text.", written),
  builtin("Number(value: text|exact|boolean)", NUMBER, "As a number. Text that is not one fails the row.", toNumber),
  builtin("Boolean(value: any)", BOOLEAN, 'False for null, false, 0 and "".', (value: Value) => Boolean(value)),
  builtin("parseFloat(text: text|exact)", NUMBER, "The number that the text starts with.", parseFloat),
  builtin("parseInt(text: text|exact, base?: number)", NUMBER, "The whole number that the text starts with.", parseInt),
  builtin(
    "isNaN(value: any)",
    BOOLEAN,
    "Whether `Number(value)` would fail.",
    (value: Value) => wholly(value) === undefined,
  ),
  builtin(
    "Date.parse(date: text)",
    NUMBER,
    "Milliseconds since 1970 for an ISO date, in UTC unless it names a zone.",
    parseDate,
  ),
  builtin(
    "JSON.stringify(value: any, replacer?: null, indent?: number)",
    TEXT,
    "As JSON.",
    (value: Value, _: null, indent = 0) => {
      for (let pass = 0; pass <= Math.min(indent, 10); pass++) spendOn(value, pass ? 0 : COST.makeChar);
      return JSON.stringify(value, null, indent);
    },
  ),
  builtin(
    "JSON.parse(json: text)",
    nullable(MIXED),
    "The value of JSON text, of no known type. `parse_json` gives typed fields.",
    (json: string) => (spend(json.length), spendOn(parseJson(json))),
  ),
  builtin(
    "Object.fromEntries(pairs: list)",
    MIXED,
    "An object from `[name, value]` pairs, with no known fields.",
    fromEntries,
  ),
  builtin("Object.keys(object: object)", listOf(TEXT), "The names of its fields.", (object: Row) =>
    Object.keys(object),
  ),
  builtin(
    "Object.values(object: object)",
    (object) => listOf(anyPart(object)),
    "The values of its fields.",
    (object: Row) => Object.values(object),
  ),
  builtin(
    "Object.entries(object: object)",
    (object) => listOf(listOf(mergeTypes(TEXT, anyPart(object)))),
    "A `[name, value]` for each field.",
    (object: Row) => Object.entries(object),
  ),
];
