const MAX_LENGTH = 300;

const TOKEN = /\d+\.?\d*(?:e[-+]?\d+)?|\.\d+|\\[a-z]+|\S/g;
const CLOSERS = new Map([
  ["(", ")"],
  ["{", "}"],
  ["[", "]"],
]);

/** Rewrites the many spellings of a formula to the few that `valueOf` reads. */
const respell = (formula: string): string =>
  formula
    .replace(/(?<![\d.^])(\d+)(?: (\d+)\/(\d+)| ?\\frac\{(\d+)\}\{(\d+)\})/g, "($1+$2$4/$3$5)")
    .replace(/\\frac ?(\d)(\d|\{)/g, "\\frac{$1}$2")
    .replace(/(\\frac\{[^{}]*\})(\d)/g, "$1{$2}")
    .replace(/\\times|\\cdot|[×·]/g, "*")
    .replace(/\\div|÷/g, "/")
    .replace(/\*\*/g, "^")
    .replace(/(?<![\\a-z])pi\b|π/g, "\\pi ")
    .replace(/(?<![\\a-z])sqrt|√/g, "\\sqrt ");

/**
 * The value of simple LaTeX or plain arithmetic, with `letter` giving each variable's. NaN for anything else,
 * and for three letters in a row, which are a word.
 */
export function valueOf(formula: string, letter: (name: string) => number): number {
  const text = formula.length > MAX_LENGTH ? "" : respell(formula);
  if (/(?<![\\a-z])[a-z]{3}|\d +\d/i.test(text)) return NaN;
  const tokens: string[] = text.match(TOKEN) ?? [];
  let at = 0;
  const take = (token: string): boolean => tokens[at] === token && ++at > 0;

  function sum(): number {
    for (let value = product(); ;) {
      if (take("+")) value += product();
      else if (take("-")) value -= product();
      else return value;
    }
  }

  function product(): number {
    for (let value = power(); ;) {
      if (take("/")) value /= power();
      else if (take("*") || /^[\w.\\({]/.test(tokens[at] ?? "")) value *= power();
      else return value;
    }
  }

  function power(): number {
    if (take("-")) return -power();
    if (take("+")) return power();
    const base = atom();
    return take("^") ? base ** power() : base;
  }

  function atom(): number {
    const token = tokens[at++] ?? "";
    const closer = CLOSERS.get(token);
    if (closer) {
      const value = sum();
      return take(closer) ? value : NaN;
    }
    if (token === "\\frac") return atom() / atom();
    if (token === "\\pi") return Math.PI;
    if (token !== "\\sqrt") return /^[a-z]$/i.test(token) ? letter(token) : parseFloat(token);
    const degree = tokens[at] === "[" ? atom() : 2;
    return atom() ** (1 / degree);
  }

  const value = sum();
  return at === tokens.length ? value : NaN;
}
