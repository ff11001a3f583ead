import { compareNumbers, isNumeric, toDouble, type Numeric } from "../order.ts";
import { BOOLEAN, NUMBER, TEXT } from "../types.ts";
import type { Value } from "../values.ts";
import { calculate, wholeNumber } from "./arithmetic.ts";
import { builtin } from "./builtin.ts";

const ROUNDINGS = {
  round: "To the nearest whole number.",
  floor: "Rounded down.",
  ceil: "Rounded up.",
  trunc: "Without its fraction.",
};
const PLAIN = {
  sqrt: "The square root.",
  log: "The natural logarithm.",
  log2: "The logarithm to base 2.",
  log10: "The logarithm to base 10.",
  exp: "e to this power.",
  sign: "-1, 0 or 1.",
};

const sum = (numbers: Numeric[]): Numeric => numbers.reduce((a, b) => calculate("+", a, b), 0);

function some(numbers: Numeric[]): Numeric[] {
  if (numbers.length === 0) throw new Error("The list is empty.");
  return numbers;
}

const extreme = (sign: number) => (numbers: Numeric[]) =>
  some(numbers).reduce((a, b) => (compareNumbers(b, a) === sign ? b : a));

/** Rounds the decimal digits as written, so that 1.005 gives 1.01. */
function round(value: Numeric, digits = 0): Numeric {
  if (digits >= 0 && wholeNumber(value) !== undefined) return value;
  const shift = (number: number, by: number) => {
    const [mantissa, exponent = 0] = String(number).split("e");
    return Number(`${mantissa}e${Number(exponent) + by}`);
  };
  return shift(Math.round(shift(toDouble(value), digits)), -digits) + 0;
}

export const NUMBER_FUNCTIONS = [
  builtin("sum(numbers: numbers)", NUMBER, "The sum of a list.", sum),
  builtin("mean(numbers: numbers)", NUMBER, "The mean of a list.", (numbers: Numeric[]) =>
    calculate("/", sum(some(numbers)), numbers.length),
  ),
  builtin("round(number: exact, digits?: number)", NUMBER, "Rounded to so many decimal places.", round),
  builtin("Math.min(...numbers: numbers)", NUMBER, "The least. For a list, `Math.min(...list)`.", extreme(-1)),
  builtin("Math.max(...numbers: numbers)", NUMBER, "The greatest.", extreme(1)),
  builtin("Math.abs(number: exact)", NUMBER, "Without its sign.", (number: Numeric) =>
    toDouble(number) < 0 ? calculate("-", 0, number) : number,
  ),
  builtin("Math.pow(base: exact, power: exact)", NUMBER, "The same as `**`.", (base: Numeric, power: Numeric) =>
    calculate("**", base, power),
  ),
  ...Object.entries(ROUNDINGS).map(([name, about]) =>
    builtin(`Math.${name}(number: exact)`, NUMBER, about, (number: Numeric) =>
      typeof number !== "number" && wholeNumber(number) !== undefined
        ? number
        : Math[name as keyof typeof ROUNDINGS](toDouble(number)) + 0,
    ),
  ),
  ...Object.entries(PLAIN).map(([name, about]) =>
    builtin(`Math.${name}(number: number)`, NUMBER, about, Math[name as keyof typeof PLAIN]),
  ),
  builtin(
    "Number.isInteger(value: any)",
    BOOLEAN,
    "Whether it is a whole number.",
    (value: Value) => isNumeric(value) && (wholeNumber(value) !== undefined || Number.isInteger(value)),
  ),
  builtin("Number.isFinite(value: any)", BOOLEAN, "Whether it is a number.", isNumeric),
  builtin(
    "number.toFixed(digits?: number)",
    TEXT,
    "As text with so many decimal places.",
    (number: number, digits?: number) => number.toFixed(digits),
  ),
];
