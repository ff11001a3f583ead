import { roll } from "../../fields/hash.ts";
import { compareNumbers } from "../../fields/order.ts";
import { numberFrom, toText, type Value } from "../../fields/values.ts";
import { finalAnswer, unwrap } from "./final-answer.ts";
import { valueOf } from "./formula.ts";

const SCALES = new Map([
  ["thousand", "e3"],
  ["million", "e6"],
  ["billion", "e9"],
  ["trillion", "e12"],
]);
const UNIT = /(?<=[\d})]) ?(?:(?<= )([a-z]{2,}(?:[ /][a-z]+){0,3}|[mgsl])(?:\^\{?[23]\}?)?|([\p{sc=Han}]{1,4}))$/u;
/** Words after a number that change its value. */
const NOT_UNITS =
  /\b(?:pi|or|and|not|squared|cubed|factorial|dozen|hundred|halves|thirds|(?:four|fif|six|seven|eigh|nin|ten)ths)\b|[万亿千百]/;
const DECIMAL = /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/;

/** An answer in the form in which it is compared. */
export interface Answer {
  body: string;
  unit: string;
  percent: boolean;
}

/** The answer as given or, in a worked solution, its final one. */
export function answerText(value: Value): string {
  const text = toText(value);
  return finalAnswer(text, "stated") ?? text.trim();
}

export function readAnswer(text: string): Answer {
  if (text.length > 1000) return { body: text, unit: "", percent: false };
  const plain = unwrap(text)
    .toLowerCase()
    .replace(/\\(?:text(?:bf)?|mathrm|mathbf|mbox)\{([^{}]*)\}/g, " $1")
    .replace(/\\(?:left|right|displaystyle|[!,; ])|\\?[$€£¥]|\^\{?\\circ\}?|°/g, "")
    .replace(/\\[dt]frac/g, "\\frac")
    .replaceAll("{,}", ",")
    .replaceAll("−", "-")
    .replace(/\s+/g, " ")
    .trim()
    .replace(/^[a-z] ?= ?/, "")
    .replace(/^\(([a-j])\)$/, "$1")
    .replace(/^-?\d{1,3}(?:,\d{3})+(?![\d,])/, (digits) => digits.replaceAll(",", ""))
    .replace(/(?<=\d) ([a-z]+)/, (all, word: string) => SCALES.get(word) ?? all);
  const rest = plain.replace(/ ?(?:\\?%|percent)$/, "");
  const [named = "", word, han] = UNIT.exec(rest) ?? [];
  const isUnit = named !== "" && !NOT_UNITS.test(named);
  return {
    body: isUnit ? rest.slice(0, -named.length) : rest,
    unit: isUnit ? (word ?? han ?? "").replace(/s$/, "") : "",
    percent: rest !== plain,
  };
}

/** Formulas are equal if they agree wherever their variables are put. */
function sameFormula(a: string, b: string, scale: number, tolerance: number): boolean {
  if (scale === 1 && a.replaceAll(/(?<!\d) | (?!\d)/g, "") === b.replaceAll(/(?<!\d) | (?!\d)/g, "")) return true;
  if (scale === 1 && tolerance === 0 && DECIMAL.test(a) && DECIMAL.test(b))
    return compareNumbers(numberFrom(a), numberFrom(b)) === 0;
  // Two letters alone are a word: "no" is not "on".
  if (/^[a-z]+$/.test(a) && /^[a-z]+$/.test(b)) return false;
  return [1, 2, 3].every((trial) => {
    const letter = (name: string): number => 0.5 + 2 * roll(trial, name.charCodeAt(0));
    const [x, y] = [valueOf(a, letter) * scale, valueOf(b, letter)];
    return Number.isFinite(y) && Math.abs(x - y) <= Math.abs(y) * Math.max(tolerance, 1e-14);
  });
}

/** `tolerance` is a share of `expected`. A percentage equals its number and its fraction: 50% is both 50 and 0.5. */
export function sameAnswer(given: Answer, expected: Answer, tolerance = 0): boolean {
  if (given.unit && expected.unit && given.unit !== expected.unit) return false;
  const brackets = ({ body }: Answer): string =>
    body.includes(",") ? body.replace(/(?<=.).(?=.)/g, "").replace(/[^[\]()]/g, "") : "";
  const parts = (answer: Answer): string[] =>
    (brackets(answer).length === 2 ? answer.body.slice(1, -1) : answer.body).split(",");
  const [ours, theirs] = [parts(given), parts(expected)];
  if (ours.length !== theirs.length || brackets(given) !== brackets(expected)) return false;
  const scales = given.percent === expected.percent ? [1] : [1, given.percent ? 0.01 : 100];
  return scales.some((scale) =>
    ours.every((part, at) => sameFormula(part.trim(), theirs[at]?.trim() ?? "", scale, tolerance)),
  );
}
