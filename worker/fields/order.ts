import { isExact, isObject, type ExactNumber, type Value } from "./values.ts";

export type Numeric = number | ExactNumber;

export const isNumeric = (value: unknown): value is Numeric => typeof value === "number" || isExact(value);

/** The nearest double. */
export const toDouble = (value: Numeric): number => (typeof value === "number" ? value : Number(value.rawJSON));

/** A number as `sign × 0.digits × 10^power`, with no zero at either end of the digits. */
function decimal(value: Numeric): { sign: number; digits: string; power: number } {
  const text = typeof value === "number" ? String(value) : value.rawJSON;
  const [, minus, whole = "", fraction = "", exponent = "0"] = /^(-?)(\d+)\.?(\d*)(?:e(.+))?$/i.exec(text) ?? [];
  const significant = (whole + fraction).replace(/^0+/, "");
  let end = significant.length;
  while (significant[end - 1] === "0") end--;
  const power = significant.length - fraction.length + Number(exponent);
  return { sign: end === 0 ? 0 : minus ? -1 : 1, digits: significant.slice(0, end), power };
}

const order = <T>(a: T, b: T): number => (a < b ? -1 : a > b ? 1 : 0);

/** Tells apart numbers that round to the same double (F1). */
export function compareNumbers(a: Numeric, b: Numeric): number {
  if (typeof a === "number" && typeof b === "number") return order(a, b);
  const [x, y] = [decimal(a), decimal(b)];
  return order(x.sign, y.sign) || x.sign * (order(x.power, y.power) || order(x.digits, y.digits)) || 0;
}

function rank(value: Value): number {
  if (typeof value === "boolean") return 0;
  if (isNumeric(value)) return 1;
  if (typeof value === "string") return 2;
  return value === null ? 5 : Array.isArray(value) ? 3 : 4;
}

/** A total order: booleans, numbers, texts (by code unit), lists, objects, then null. */
export function compareValues(a: Value, b: Value): number {
  if (typeof a === "string" && typeof b === "string") return order(a, b);
  if (isNumeric(a) && isNumeric(b)) return compareNumbers(a, b);
  if (!Array.isArray(a) || !Array.isArray(b)) return order(rank(a), rank(b)) || order(keyOf(a), keyOf(b));
  for (let at = 0; at < Math.min(a.length, b.length); at++) {
    const gap = compareValues(a[at] ?? null, b[at] ?? null);
    if (gap !== 0) return gap;
  }
  return order(a.length, b.length);
}

/** JSON that is the same just for equal values: an object's keys are sorted, and its null fields left out. */
export function keyOf(value: Value): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(keyOf).join()}]`;
  if (isObject(value)) {
    const names = Object.keys(value).filter((name) => value[name] !== null);
    return `{${names
      .sort()
      .map((name) => `${JSON.stringify(name)}:${keyOf(value[name] ?? null)}`)
      .join()}}`;
  }
  const double = toDouble(value);
  if (Number.isFinite(double) && compareNumbers(value, double) === 0) return JSON.stringify(double);
  const { sign, digits, power } = decimal(value);
  return `${sign < 0 ? "-" : ""}0.${digits}e${power}`;
}

export const sameValue = (a: Value, b: Value): boolean =>
  a === b ||
  ((typeof a === "object" || typeof b === "object") && a !== null && b !== null && compareValues(a, b) === 0);
