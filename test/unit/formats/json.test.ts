import fc from "fast-check";
import { expect, test } from "vitest";
import { MAX_ROW_BYTES } from "../../../worker/formats/limits.ts";
import { JsonSplitter } from "../../../worker/formats/read/json-splitter.ts";
import { read, rowsIn } from "./harness.ts";

const rows = [{ id: 1 }, { id: 2 }];

test.each([
  ["a.json", '{"id":1}\n{"id":2}\n'],
  ["a.json", '{\n "id": 1\n}{"id":2}'],
  ["a.jsonl", '[{"id":1},\n{"id":2}]'],
  ["a.jsonl", '{\n "id": 1\n}\n{\n "id": 2\n}\n'],
])("F11: %s holding %j is read as meant", async (name, text) => expect(await rowsIn(name, text)).toEqual(rows));

test.each([
  ["a.jsonl", (lines) => lines.join("\n")],
  ["a.json", (lines) => `[${lines.join(",\n")}]`],
])("F7: broken JSON in %s is refused by its line", async (name, join) => {
  const good = JSON.stringify({ text: "x".repeat(100) });
  for (const bad of ['{"text": oops}', '{"text": "open', '{"a":1 "b":2}', "[1]"]) {
    await expect(read(name, join(Array(8000).fill(good).with(7000, bad)))).rejects.toThrow(/^Line 7001 /);
  }
});

test("the cause is named", async () => {
  await expect(read("a.jsonl", '{"a": NaN}')).rejects.toThrow("JSON has no `NaN`");
  await expect(read("a.json", '[{"a":1},\n{"a":2}')).rejects.toThrow("ends before");
  await expect(read("a.json", '[{\n"first": 1,\n"second": oops,\n"third": 3}]')).rejects.toThrow(/^Line 3 /);
});

test("rows within an object are reached by `path`, and a note offers it", async () => {
  const text = JSON.stringify({ meta: { data: [] }, count: 2, data: rows, next: null });
  expect(await read("a.json", text)).toMatchObject({
    rows: [{ count: 2 }],
    notes: expect.stringContaining("set `path` to data"),
  });
  expect(await rowsIn("a.json", text, { path: "data" })).toEqual(rows);
  await expect(read("a.json", text, { path: "dat" })).rejects.toThrow("Did you mean `data`?");
});

test("a list is split rightly wherever its chunks end", () =>
  fc.assert(
    fc.property(fc.array(fc.jsonValue({ maxDepth: 3 })), fc.integer({ min: 1, max: 9 }), (values, size) => {
      const [text, splitter, pieces] = [JSON.stringify(values), new JsonSplitter(), []];
      for (let at = 0; at < text.length; at += size) pieces.push(...splitter.push(text.slice(at, at + size)));
      expect([...pieces, ...splitter.end()].map((piece) => piece.text)).toEqual(
        values.map((value) => JSON.stringify(value)),
      );
    }),
    { seed: 9 },
  ));

test("a line that is too long is refused with its place", async () => {
  await expect(read("a.jsonl", `{}\n{"a":"${"x".repeat(MAX_ROW_BYTES + 300_000)}"}`)).rejects.toThrow(
    "Line 2 is larger than 8 MiB",
  );
});
