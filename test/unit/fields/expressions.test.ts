import { expect, test } from "vitest";
import { OverBudget } from "../../../worker/fields/budget.ts";
import {
  checkExpression,
  compileCondition,
  compileExpression,
  renameInExpression,
} from "../../../worker/fields/expression/index.ts";
import { describeType } from "../../../worker/fields/types.ts";
import { row, schema } from "./sample.ts";

const evaluate = (source, given = row) => compileExpression(source, schema)(given);

test.each([
  ["(stars + meta.n + 1) / 2 >= 3.5", "true", "boolean"],
  ['meta.author?.name ?? ""', '""', "text"],
  ["note?.trim().toLowerCase()", "null", "text?"],
  ['tags.includes("a") && !text.startsWith("x")', "true", "boolean"],
  ['turns.filter(({ role }) => role == "user").map((t, i) => `${i}:${t.content}`).join("|")', '"0:Hi"', "text"],
  ["xs.reduce((a, b) => a + b, 0) / xs.length", "5", "number"],
  ["[Math.max(...xs), Math.min(1, stars), sum(xs), mean(xs), round(1.005, 2)]", "[10,1,15,5,1.01]", "number[]"],
  ["[...xs].sort()", "[2,3,10]", "number[]"],
  ["xs.toSorted((a, b) => b - a).at(0)", "10", "number?"],
  ["new Set(tags).size + [...new Set(tags)].length", "4", "number"],
  ["xs.map((a) => xs.filter((b) => b < a).length)", "[1,2,0]", "number[]"],
  ["xs.map(String).map(Number)", "[3,10,2]", "number[]"],
  [
    "{ ...meta, stars, n: 'x' }",
    '{"author":null,"n":"x","stars":4}',
    "{author: {name: text}?, n: text, stars: number}",
  ],
  ["tags.reduce((all, tag) => ({ ...all, [tag]: (all[tag] ?? 0) + 1 }), {})", '{"b":2,"a":1}', "mixed"],
  ['text.replace(/(\\w+) for (?<n>\\w+)/, "$<n> $1 $$")', '"two Tea $"', "text"],
  ["text.split(/\\s+/).length + wordCount('今天天气很好') * 0", "3", "number"],
  ["text.match(/t\\w+/gi)", '["Tea","two"]', "text?[]?"],
  ["/(?<=for )two$/.test(text)", "true", "boolean"],
  ['typeof any == "number" ? any + 1 : 0', "2", "number"],
  ['tags == ["b", "a", "b"] && "n" in meta', "true", "boolean"],
  ['Number("0042") + parseInt("7 cats") + parseFloat(".5kg")', "49.5", "number"],
  ['Date.parse("1970-01-02T00:00:00")', "86400000", "number"],
  ["JSON.parse(JSON.stringify(meta)).n", "2", "mixed?"],
  ["scan.name", '"a.pdf"', "text"],
])("%s", (source, json, type) => {
  expect(JSON.stringify(evaluate(source))).toBe(json);
  expect(describeType(checkExpression(source, schema).type)).toBe(type);
});

test.each([
  ["id", "8123456789012345671"],
  [
    "[id + 1, -id, id % 10, Math.abs(-id), Math.floor(id)]",
    "[8123456789012345672,-8123456789012345671,1,8123456789012345671,8123456789012345671]",
  ],
  [
    "[id == 8123456789012345671, id == 8123456789012345670, id > 8123456789012345670, id > 5]",
    "[true,false,true,true]",
  ],
  ["[8123456789012345670].includes(id)", "false"],
  ["`${id}` + String(id).slice(-1) + id.toString().slice(0, 2)", '"8123456789012345671181"'],
  ['Number("8123456789012345671") - id', "0"],
  ["9007199254740991 + 2", "9007199254740993"],
])("F1 %s keeps every digit", (source, json) => expect(JSON.stringify(evaluate(source))).toBe(json));

test("F8 any field name works, and none reaches a prototype", () => {
  expect(evaluate('row["First name"] + row["a.b"] + 问题 + __proto__ + row.class')).toBe("ABCDE");
  expect(JSON.stringify(evaluate("{ __proto__: 1 }"))).toBe('{"__proto__":1}');
  expect(evaluate('[any.constructor, meta["con" + "structor"], any["__proto__"]]', { any: {}, meta: {} })).toEqual([
    null,
    null,
    null,
  ]);
});

test.each([
  ["starz > 3", "unknown_field", "Did you mean `stars`"],
  ["turns.map(t => t.contnet)", "unknown_field", "`t.content`"],
  ["globalThis.fetch", "unknown_field", "no field `globalThis`"],
  ['stars == "4"', "wrong_type", "never equal"],
  ['"n" + stars', "wrong_type", "`String(stars)`"],
  ['note || "x"', "wrong_type", "`??`"],
  ["turns.role", "wrong_type", "add `explode`"],
  ["tags.includes(3)", "wrong_type", "the list holds text"],
  ["tags[-1]", "wrong_type", "tags.at(-1)"],
  ["`${scan}`", "wrong_type", "`read_document`"],
  ["Math.max(xs)", "wrong_type", "spread"],
  ["ok and stars > 1", "bad_expression", "`&&`"],
  ["stars = 4", "bad_expression", "`==`"],
  ["First name == 1", "bad_expression", 'row["First name"]'],
  ["text.lower()", "bad_expression", "toLowerCase"],
  ['text.constructor("x")', "bad_expression", "no method"],
  ["Math.random() < 0.5", "bad_expression", "`sample`"],
  ['import("x")', "bad_expression", "not supported"],
  ["/a(?=b)/.test(text)", "bad_expression", "Look-ahead"],
  ["!".repeat(9000) + "ok", "bad_expression", ""],
  ["(".repeat(4900) + "1" + ")".repeat(4900), "bad_expression", ""],
])("P5 fault %# says how to mend it", (source, code, hint) => {
  expect(checkExpression(source, schema).faults[0]).toMatchObject({ code, message: expect.stringContaining(hint) });
});

test.each([
  ["note.length > 3", "`note.length` is null"],
  ["`${note}`", "`note` is null"],
  ["any.trim()", "`any` is number in this row"],
  ["stars / (stars - 4)", "divides by zero"],
  ["Number(text)", '"Tea for two" is not a number'],
])("%s fails its row by name", (source, message) => expect(() => evaluate(source)).toThrow(message));

test("a test that gives null fails its row", () => {
  expect(() => compileCondition('note?.includes("a")', schema)(row)).toThrow("?? false");
});

test.each([
  "text.repeat(1e9)",
  'text.padStart(5e8, "x")',
  '"x".repeat(5e3).split("").map(a => "x".repeat(5e3).split("").map(b => a + b))',
  '"x".repeat(60).split("").reduce(a => a + a, "x")',
  '"x".repeat(60).split("").reduce(a => [a, a], [])',
  '"x".repeat(500).split("").reduce(a => [a], [])',
  '"x".repeat(1e5).replaceAll("x", "y".repeat(1e5))',
  '"x".repeat(1e5).replace(/x+/, "$&".repeat(1e5))',
  '"x".repeat(1e5).split("").join("y".repeat(1e5))',
  '"a".repeat(2e5).match(/a*b|a/g)',
  '"a".repeat(3e6).includes("a".repeat(5e4) + "b" + "a".repeat(5e4))',
])("%s is stopped", (source) => expect(() => evaluate(source)).toThrow(OverBudget));

test("a regular expression that would backtrack for ever gives its answer", () => {
  expect(evaluate('/^(a+)+$/.test("a".repeat(5000) + "b")')).toBe(false);
});

test.each([
  ['text + "text" + meta.text + row["text"]', "body", 'body + "text" + meta.text + row["body"]'],
  ["{ text }", "My text", '{ text: row["My text"] }'],
  ["tags.map(text => text).includes(text)", "class", 'tags.map(text => text).includes(row["class"])'],
  ["tags.some(t => t == text)", "t", 'tags.some(t => t == row["t"])'],
])("renaming in %s", (source, to, renamed) => expect(renameInExpression(source, "text", to)).toBe(renamed));
