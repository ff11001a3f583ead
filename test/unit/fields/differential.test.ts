import fc from "fast-check";
import { expect, test } from "vitest";
import { compileExpression } from "../../../worker/fields/expression/index.ts";
import { inferSchema } from "../../../worker/fields/infer.ts";

/** Forms by the kind that they give. `T`, `N`, `B`, `TS` and `NS` stand for a term of that kind. */
const FORMS = {
  T: [
    "T + T",
    "`${T}-${N}`",
    "B ? T : T",
    "T.trim()",
    "T.trimEnd()",
    "T.toUpperCase()",
    "T.toLowerCase()",
    "T.slice(N)",
    "T.slice(N, N)",
    "T.substring(N, N)",
    "T.charAt(N)",
    "T.padStart(N, T)",
    "T.padEnd(N)",
    "T.concat(T, T)",
    "T.replace(T, T)",
    "T.replaceAll(T, T)",
    'T.replace(R, "[$&|$1|$$|$10]")',
    "T.replace(R, T)",
    "TS.join(T)",
    "NS.join()",
    "String(N)",
    "(N).toFixed(N)",
    "JSON.stringify({ a: T, b: NS })",
    'TS.at(N) ?? ""',
    'TS[N] ?? ""',
    'T.at(N) ?? ""',
    'T.match(R)?.[1] ?? ""',
    "typeof N",
    'TS.find((x) => x > T) ?? ""',
    "TS.reduce((all, x) => x + all, T)",
  ],
  N: [
    "N + N",
    "N - N",
    "N * N",
    "N / N",
    "N % N",
    "-N",
    "N ** 2",
    "T.length",
    "NS.length",
    "T.indexOf(T)",
    "T.indexOf(T, N)",
    "T.lastIndexOf(T, N)",
    "T.search(R)",
    "NS.indexOf(N, N)",
    "NS.lastIndexOf(N, N)",
    "TS.lastIndexOf(T)",
    "Math.round(N)",
    "Math.floor(N)",
    "Math.ceil(N)",
    "Math.trunc(N)",
    "Math.abs(N)",
    "Math.sign(N)",
    "Math.max(N, ...NS)",
    "Math.min(...NS)",
    "Number(T)",
    "Number(B)",
    "parseInt(T)",
    "parseFloat(T)",
    "NS.findIndex((x) => x > N)",
    "NS.reduce((a, b) => a - b)",
    "new Set(TS).size",
    "NS.reduce((a, x, i) => a + NS.filter((y) => y < x + i).length, N)",
  ],
  B: [
    "N < N",
    "N >= N",
    "N === N",
    "T <= T",
    "T !== T",
    "B && B",
    "B || B",
    "!B",
    "T.includes(T)",
    "T.startsWith(T)",
    "T.endsWith(T)",
    "NS.includes(N)",
    "R.test(T)",
    "TS.some((x) => x === T)",
    "NS.every((x, i) => x >= i)",
    "Number.isInteger(N)",
    "Boolean(T)",
  ],
  TS: [
    "[T, T]",
    "[...TS, T]",
    "[...T]",
    "T.split(T)",
    "T.split(T, N)",
    "T.split(/[ ,]+|b*/)",
    "T.split(/(,)/, N)",
    "T.match(/\\w+/g) ?? []",
    "TS.toSorted()",
    "TS.toReversed()",
    "TS.slice(N, N)",
    "TS.concat(TS, T)",
    "TS.map((x, i) => x + String(i))",
    "NS.map(String)",
    "TS.flatMap((x) => [x, T])",
    "[...new Set(TS)]",
    "[TS, TS].flat()",
    "Object.keys({ b: N, 1: N, [T]: N })",
  ],
  NS: [
    "[N, N]",
    "NS.map((x) => x * N)",
    "NS.filter((x) => x > N)",
    "NS.toSorted((a, b) => b - a)",
    "TS.map((x) => x.length)",
  ],
};
const LEAVES = {
  T: ["s", "t", '""', '"a"', '","'],
  N: ["n", "m", "0", "1", "2", "1.5"],
  B: ["true", "false"],
  TS: ["ts"],
  NS: ["ns"],
  R: ["/(a+)/", "/(a)|b/g", "/(\\s*),/g", "/^(\\w)/gim", "/(b*)/g", "/(\\d+)$/", "/(a)()()()()()()()()(.)/"],
};

const terms = fc.letrec((tie) => {
  const filled = (form) =>
    fc.tuple(...form.split(/\b([TN]S?|B|R)\b/).map((part, at) => (at % 2 ? tie(part) : fc.constant(part))));
  const term = (kind) =>
    fc.oneof(
      { maxDepth: 3, depthIdentifier: "term" },
      fc.constantFrom(...LEAVES[kind]),
      ...(FORMS[kind] ?? []).map((form) => filled(form).map((parts) => `(${parts.join("")})`)),
    );
  return Object.fromEntries(Object.keys(LEAVES).map((kind) => [kind, term(kind)]));
});

const text = fc.array(fc.constantFrom(..."aabB,, \n\u00A0é天12.-"), { maxLength: 6 }).map((parts) => parts.join(""));
const number = fc.integer({ min: -12, max: 12 }).map((halves) => halves / 2);
const rows = fc.record({
  s: text,
  t: text,
  n: number,
  m: number,
  ts: fc.array(text, { maxLength: 4 }),
  ns: fc.array(number, { maxLength: 4 }),
});
const schema = inferSchema([{ s: "", t: "", n: 0, m: 0, ts: [""], ns: [0] }]);

/** Where JavaScript would go on with NaN or Infinity, or throw as well. */
const FAILS = /not a (finite )?number|divides by zero|list is empty|toFixed\(\) digits/;

test("an expression gives what JavaScript gives, or fails its row where JavaScript has no number", () => {
  const source = fc.oneof(...Object.keys(FORMS).map((kind) => terms[kind]));
  const agrees = (expression, row) => {
    let ours;
    try {
      ours = compileExpression(expression, schema)(row);
    } catch (error) {
      return void expect(error.message).toMatch(FAILS);
    }
    expect(JSON.stringify(ours)).toBe(
      JSON.stringify(new Function("{ s, t, n, m, ts, ns }", `return ${expression}`)(row)),
    );
  };
  fc.assert(fc.property(source, rows, agrees), { seed: 8, numRuns: 3000 * Number(process.env.FUZZ ?? 1) });
});
