import fc from "fast-check";
import { expect, test } from "vitest";
import { checkExpression, compileExpression, renameInExpression } from "../../../worker/fields/expression/index.ts";
import { BUILTINS } from "../../../worker/fields/expression/reference.ts";
import { misfit } from "../../../worker/fields/misfit.ts";
import { compareValues, keyOf } from "../../../worker/fields/order.ts";
import { formatPath, parsePath, readPath, typeAt } from "../../../worker/fields/path.ts";
import { FILTER_NAMES } from "../../../worker/fields/prompt/liquid.ts";
import { checkTemplate, compileTemplate, renameInTemplate } from "../../../worker/fields/template.ts";
import { parseJson } from "../../../worker/fields/values.ts";
import { countWords, splitWords } from "../../../worker/fields/words.ts";
import { row, schema } from "./sample.ts";

const seeded = (numRuns) => ({ seed: 8, numRuns: numRuns * Number(process.env.FUZZ ?? 1) });
const oneOf = (words) => fc.constantFrom(...words.split(" "));
const soup = (words) =>
  fc
    .array(fc.oneof({ arbitrary: oneOf(words), weight: 9 }, fc.string({ unit: "binary", maxLength: 2 })), {
      maxLength: 14,
    })
    .map((parts) => parts.join(""));
const joined = (template, ...parts) => fc.tuple(...parts).map((values) => template(...values));

const FIELDS = "id text note stars ok any tags xs meta meta.author turns row scan";
const SLIPS = /Cannot (read|convert)|is not (a function|iterable)|Maximum call stack|\[object /;

const { term } = fc.letrec((tie) => {
  const any = tie("term");
  const argument = fc.oneof(
    any,
    oneOf('0 1 "a" /a|(b)/g'),
    joined((body) => `(x, y) => (${body})`, any),
    oneOf("x=>x x=>x!=null (x,y)=>y x=>[x]"),
  );
  const call = (builtin, first, rest) => {
    const more = rest.slice(0, Math.max(0, builtin.parameters.length - 1));
    return builtin.method ? `(${first}).${builtin.name}(${more})` : `${builtin.name}(${[first, ...more]})`;
  };
  return {
    term: fc.oneof(
      { maxDepth: 3 },
      oneOf(`${FIELDS} 0 -1 2.5 1e308 "" "a" null true [] {}`),
      joined(call, fc.constantFrom(...BUILTINS), any, fc.array(argument, { maxLength: 2 })),
      joined(
        call,
        fc.constantFrom(...BUILTINS),
        oneOf("text tags xs turns any stars"),
        fc.array(argument, { maxLength: 2 }),
      ),
      joined((a, operator, b) => `(${a}) ${operator} (${b})`, any, oneOf("+ - * / % ** < == ?? && in"), any),
      joined((a, step) => `(${a})${step}`, any, oneOf('.length [0] [9] ?.name .n ["constructor"] [stars] [text]')),
      joined(
        (a, b, form) =>
          [`[${a}, ...${b}]`, `({ a: ${a}, ...${b} })`, `ok ? ${a} : ${b}`, `!ok ? ${a} : ${b}`, `\`\${${a}}\``][form],
        any,
        any,
        fc.nat(4),
      ),
    ),
  };
});

function outcomeOf(work) {
  try {
    return { value: work() };
  } catch (error) {
    expect(error.message).not.toMatch(SLIPS);
    return undefined;
  }
}

test("an expression that checks gives JSON of its type, or fails its row in plain words", () => {
  let evaluated = 0;
  const holds = (source) => {
    const { type, faults } = checkExpression(source, schema);
    const outcome = faults.length === 0 && outcomeOf(() => compileExpression(source, schema)(row));
    if (!outcome) return;
    evaluated++;
    expect(misfit({ value: outcome.value }, [{ name: "value", type }])).toBeUndefined();
    expect(keyOf(parseJson(JSON.stringify(outcome.value)))).toBe(keyOf(outcome.value));
  };
  fc.assert(fc.property(term, holds), seeded(3000));
  expect(evaluated).toBeGreaterThan(500);
});

test("any text is checked as an expression without a crash", () => {
  const texts = soup(`${FIELDS} ( ) [ ] { } . ?. , : => ... \` \${ " / + ! = ; new\t async\t # 1n 0x \\ .map( Math.`);
  const holds = (source) => {
    for (const { range } of checkExpression(source, schema).faults) expect(range[1]).toBeLessThanOrEqual(source.length);
    expect(renameInExpression(source, "absent", "x")).toBe(source);
  };
  fc.assert(fc.property(texts, holds), seeded(3000));
});

test("any prompt is rejected, rendered, or fails its row in plain words", () => {
  const value = oneOf(`${FIELDS} x nil empty 1 "a" (1..3) tags[0] meta[text] turns.first`);
  const filtered = joined(
    (a, name, b) => `${a} | ${name}${b ? `: ${b}` : ""}`,
    value,
    fc.constantFrom(...FILTER_NAMES),
    fc.option(value),
  );
  const part = fc.oneof(
    joined((a) => `{{ ${a} }}`, fc.oneof(value, filtered)),
    joined((a, operator, b) => `{% if ${a} ${operator} ${b} %}y{% endif %}`, value, oneOf("== < contains and"), value),
    joined((a, b) => `{% for x in ${a} %}{{ ${b} }}{% endfor %}`, value, value),
    joined((a) => `{% assign x = ${a} %}`, filtered),
    soup('{{ }} {% %} if\t endif for\t in\t | : [ ] . " text raw -'),
  );
  const holds = (parts) => {
    const text = parts.join("");
    expect(renameInTemplate(text, "absent", "x")).toBe(text);
    if (checkTemplate(text, schema).length === 0)
      expect(outcomeOf(() => compileTemplate(text)(row))?.value ?? "").not.toMatch(/\[object |NaN/);
  };
  fc.assert(fc.property(fc.array(part, { maxLength: 2 }), holds), seeded(1500));
});

test("F8 a path reads back as it was written, and any text is a path", () => {
  const name = fc.oneof(fc.string({ unit: "binary", maxLength: 4 }), soup('a . [ ] " \\ 0 __proto__'));
  fc.assert(
    fc.property(name, fc.array(fc.oneof(name, fc.nat(99)), { maxLength: 3 }), (head, rest) => {
      expect(parsePath(formatPath([head, ...rest]), [])).toEqual([head, ...rest]);
    }),
    seeded(1000),
  );
  fc.assert(
    fc.property(soup(`${FIELDS} . [ ] [0] " \\ constructor`), (path) => {
      const steps = parsePath(path, schema);
      expect(typeAt(schema, steps)).toBeTypeOf("object");
      expect(readPath(row, steps)).not.toBeTypeOf("function");
    }),
    seeded(1000),
  );
});

test("F1 whole numbers of any size are ordered as they are", () => {
  const near = fc
    .bigInt(-3n, 3n)
    .chain((gap) => fc.constantFrom(gap, 2n ** 53n + gap, -(2n ** 63n) + gap, 10n ** 25n + gap));
  fc.assert(
    fc.property(near, near, (a, b) => {
      const [x, y] = [parseJson(String(a)), parseJson(String(b))];
      expect(compareValues(x, y)).toBe(a < b ? -1 : Number(a > b));
      expect(keyOf(x) === keyOf(y)).toBe(a === b);
    }),
    seeded(500),
  );
});

test("X1 counting words agrees with splitting them", () => {
  fc.assert(
    fc.property(soup("a bc \t \n \u00A0 \u3000 \u2003 今天 天气 。 สวัสดี 😀 é"), fc.nat(6), (text, enough) => {
      expect(countWords(text, enough)).toBe(Math.min(splitWords(text).length, enough));
    }),
    seeded(1000),
  );
});
