import { expect, test } from "vitest";
import { OverBudget } from "../../../worker/fields/budget.ts";
import { checkTemplate, compileTemplate, renameInTemplate } from "../../../worker/fields/template.ts";
import { row, schema } from "./sample.ts";

test.each([
  ["X4", '{"a":{"b":1}} {{ turns[1].content }} {% raw %}{{ x }}{% endraw %}', '{"a":{"b":1}} {{ text }} {{ x }}'],
  [
    "X5",
    "{{ tags }} {{ meta }} {{ turns | slice: 0 | join }}",
    '["b","a","b"] {"author":null,"n":2} {"role":"user","content":"Hi"}',
  ],
  ["X5", '{{ note | default: "none" }}{% if meta.author %}{{ meta.author.name }}{% else %}!{% endif %}', "none!"],
  [
    "F1",
    '{{ id }} {{ id | json }} {{ "#" | append: id }}{% if id > 5 %}!{% endif %}',
    "8123456789012345671 8123456789012345671 #8123456789012345671!",
  ],
  ["F8", '{{ row["First name"] }}{{ row["a.b"] }}{{ 问题 }}{{ __proto__ }}{{ class }}', "ABCDE"],
  [
    "loops",
    "{% for t in turns %}{{ forloop.index }}.{{ t.role | upcase }} {% endfor %}{{ tags.size }}{{ tags.first }}",
    "1.USER 2.ASSISTANT 3b",
  ],
  ["variables", "{% assign m = meta %}{% capture c %}{{ m.n | plus: 1 }}{% endcapture %}{{ c }}", "3"],
])("%s %s", (_, text, rendered) => {
  expect(checkTemplate(text, schema)).toEqual([]);
  expect(compileTemplate(text)(row)).toBe(rendered);
});

test.each([
  "{{ note }}",
  "{{ note | upcase }}",
  "{{ text | append: note }}",
  "{{ meta.author.name }}",
  "{{ xs[9] }}",
  "{% for x in any.list %}{% endfor %}",
  "{{ any.constructor }}",
])("X5 %s fails its row", (text) => expect(() => compileTemplate(text)(row)).toThrow("null"));

test.each([
  ["{{ txet }}", "unknown_field", "Did you mean `text`"],
  ["{% for t in turns %}{{ t.contnet }}{% endfor %}", "unknown_field", "`turns[0].content`"],
  ["{{ a.b }}", "unknown_field", 'row["a.b"]'],
  ["{{ turns.role }}", "wrong_type", "add `explode`"],
  ["{{ scan }}", "wrong_type", "`read_document`"],
  ["{% for x in text %}{% endfor %}", "wrong_type", "needs a list"],
  ["{{ First name }}", "bad_prompt", 'row["First name"]'],
  ['{{"a": 1}}', "bad_prompt", "{% raw %}"],
  ['{% include "package.json" %}', "bad_prompt", "include"],
  ["{{ text | upcas }}", "bad_prompt", "`upcase`"],
  ["{% if ok %}".repeat(4000) + "{% endif %}".repeat(4000), "bad_prompt", ""],
])("P5 fault %# says how to mend it", (text, code, hint) => {
  expect(checkTemplate(text, schema)[0]).toMatchObject({ code, message: expect.stringContaining(hint) });
});

test.each([
  "{% for i in (1..1000000000) %}{% endfor %}",
  "{% for i in (1..3000) %}{% for j in (1..3000) %}{% endfor %}{% endfor %}",
  "{% assign s = text %}{% for i in (1..60) %}{% capture s %}{{ s }}{{ s }}{% endcapture %}{% endfor %}",
  "{% assign s = xs %}{% for i in (1..60) %}{% assign s = s | concat: s %}{% endfor %}",
  `{% for i in (1..50000) %}${"x".repeat(50_000)}{% endfor %}`,
])("runaway prompt %# is stopped", (text) => expect(() => compileTemplate(text)(row)).toThrow(OverBudget));

test("renaming follows the field, and not a loop's variable of its name", () => {
  const text = 'text {{ text.size }} {{ row["text"] }}{% for text in tags %}{{ text }}{% endfor %}';
  expect(renameInTemplate(text, "text", "a b")).toBe(
    'text {{ row["a b"].size }} {{ row["a b"] }}{% for text in tags %}{{ text }}{% endfor %}',
  );
});
