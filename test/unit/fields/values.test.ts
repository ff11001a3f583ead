import fc from "fast-check";
import { expect, test } from "vitest";
import { numberFrom, parseJson } from "../../../worker/fields/values.ts";

const byReviver = (text) =>
  JSON.parse(text, (_, value, { source }) => (typeof value === "number" ? numberFrom(source) : value));

function outcome(parse, text) {
  try {
    return JSON.stringify(parse(text));
  } catch (error) {
    return error.message;
  }
}

const digits = fc.stringMatching(/^-?[1-9]\d{0,22}(\.\d{1,22})?([eE][+-]?\d{1,3})?$/);
const key = fc.constantFrom('"a"', '"2"', '"1"', '"__proto__"', '"12345678901234567890"', String.raw`"\"1e999\\"`);
const { json } = fc.letrec((tie) => ({
  json: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(digits, key, fc.constantFrom("null", "true", "[1e999,0]")),
    fc.array(tie("json"), { maxLength: 4 }).map((items) => `[${items.join(", ")}]`),
    fc.array(fc.tuple(key, tie("json")), { maxLength: 4 }).map((pairs) => `{${pairs.map((pair) => pair.join(":"))}}`),
  ),
}));

test("parseJson keeps the digits that a reviver would, and throws as JSON.parse does", () =>
  fc.assert(
    fc.property(json, fc.nat(), fc.constantFrom("", "", "0", "-", ".", '"', "]"), (whole, place, slip) => {
      const at = place % whole.length;
      const text = whole.slice(0, at) + slip + whole.slice(at);
      expect(outcome(parseJson, text)).toBe(outcome(byReviver, text));
    }),
    { seed: 4, numRuns: 3000 },
  ));
