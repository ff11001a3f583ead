import { spend } from "../budget.ts";
import { toDouble, type Numeric } from "../order.ts";
import { isExact, numberFrom } from "../values.ts";

export const ARITHMETIC = {
  "+": (a: number, b: number) => a + b,
  "-": (a: number, b: number) => a - b,
  "*": (a: number, b: number) => a * b,
  "/": (a: number, b: number) => a / b,
  "%": (a: number, b: number) => a % b,
  "**": (a: number, b: number) => a ** b,
};

export type Arithmetic = keyof typeof ARITHMETIC;

const MAX_DIGITS = 300;

/** The number as a big integer, if it is a whole one whose every digit is known. */
export function wholeNumber(value: Numeric): bigint | undefined {
  if (!isExact(value)) return Number.isSafeInteger(value) ? BigInt(value) : undefined;
  return value.rawJSON.length <= MAX_DIGITS && /^-?\d+$/.test(value.rawJSON) ? BigInt(value.rawJSON) : undefined;
}

/** Whole numbers keep every digit, however large (F1). Fractions are doubles. Throws where there is no result. */
export function calculate(operator: Arithmetic, a: Numeric, b: Numeric): Numeric {
  const double = ARITHMETIC[operator](toDouble(a), toDouble(b));
  if (!Number.isFinite(double)) {
    throw new Error(b === 0 ? "It divides by zero." : "The result is not a finite number.");
  }
  if (typeof a === "number" && typeof b === "number" && Math.abs(double) <= Number.MAX_SAFE_INTEGER) return double + 0;
  spend(100);
  const [x, y] = [wholeNumber(a), wholeNumber(b)];
  if (x === undefined || y === undefined || (operator === "/" && x % y !== 0n) || (operator === "**" && y < 0n))
    return double;
  return numberFrom(String((ARITHMETIC[operator] as unknown as (a: bigint, b: bigint) => bigint)(x, y)));
}
