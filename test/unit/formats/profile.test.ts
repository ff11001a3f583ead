import fc from "fast-check";
import { expect, test } from "vitest";
import { inferSchema } from "../../../worker/fields/infer.ts";
import { describeSchema } from "../../../worker/fields/types.ts";
import { parseJson } from "../../../worker/fields/values.ts";
import { Histogram } from "../../../worker/formats/histogram.ts";
import { profile } from "../../../worker/formats/profile.ts";

test.each([
  ['[{"a":1,"b":null},{"b":"x","a":8123456789012345671},{"a":2,"c":true}]', "a: number, b: text?, c: boolean?"],
  ['[{"m":{"x":[1,null]}},{"m":{"y":[{"z":"t"}]}},{"m":null}]', "m: {x: number?[]?, y: {z: text}[]?}?"],
  ['[{"a":1,"b":[],"c":null},{"a":"1","b":[],"c":null}]', "a: mixed, b: unknown[], c: null"],
  ['[{"f":{"$file":"k","type":"image/png"},"g":{"$file":"k","type":"text/plain"}}]', "f: image, g: file"],
])("F5: %s has the fields %s", (text, fields) => expect(describeSchema(inferSchema(parseJson(text)))).toBe(fields));

test("an object that is a dictionary does not grow the schema", () => {
  expect(describeSchema(inferSchema(Array.from({ length: 600 }, (_, i) => ({ counts: { [`word${i}`]: 1 } }))))).toBe(
    "counts: mixed",
  );
});

test("a histogram has few bins, and each holds the values in its range", () =>
  fc.assert(
    fc.property(
      fc.array(fc.integer({ min: -5000, max: 5000 }), { minLength: 1, size: "large" }),
      fc.constantFrom(1, 1000),
      (integers, unit) => {
        const [values, histogram] = [integers.map((n) => n / unit), new Histogram()];
        for (const value of values) histogram.add(value);
        const { bins } = histogram.spread;
        expect(bins.length).toBeLessThanOrEqual(42);
        expect(bins.reduce((sum, { count }) => sum + count, 0)).toBe(values.length);
        for (const { from, to, count } of bins)
          expect(values.filter((value) => value === from || (value > from && value < to))).toHaveLength(count);
      },
    ),
    { seed: 2 },
  ));

test("a profile gives nulls, ranges, lengths and common values, of nested fields too", async () => {
  const rows = Array.from({ length: 2000 }, (_, i) => ({
    word: i % 2 ? "常见" : `rare ${i}`,
    meta: { stars: i % 4 || null },
  }));
  const { fields } = await profile(inferSchema(rows), rows.length, [rows]);
  expect(fields[0]).toMatchObject({
    path: "word",
    nulls: 0,
    distinct: undefined,
    common: [{ value: "常见" }],
    lengths: { min: 2, max: 9 },
  });
  expect(fields[1]).toMatchObject({
    path: "meta.stars",
    nulls: 500,
    distinct: 3,
    numbers: { min: 1, max: 3, mean: 2 },
  });
  expect(fields[1].numbers.bins).toEqual([1, 2, 3].map((stars) => ({ from: stars, to: stars, count: 500 })));
});
