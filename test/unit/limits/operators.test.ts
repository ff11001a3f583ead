import { expect, test } from "vitest";
import { compileExpression } from "../../../worker/fields/expression/index.ts";
import { inferSchema } from "../../../worker/fields/infer.ts";
import { Pattern } from "../../../worker/fields/regex.ts";
import { resetBudget } from "../../../worker/fields/budget.ts";
import { compileTemplate } from "../../../worker/fields/template.ts";
import { MIXED } from "../../../worker/fields/types.ts";
import { sandboxed } from "../../../worker/operators/code/sandbox.ts";
import { vectorReader } from "../../../worker/operators/embeddings/vectors.ts";
import { graph, runEngine, scriptedModels } from "../../support/engine.ts";
import { fromBothSides, MIB, named, nested, sized, times } from "../../support/limits.ts";
import { apply, problemsOf } from "../operators/harness.ts";

const ROW = [{ text: "one" }];

/** The rows that an operator gives. A row that fails is thrown. */
async function rowsFrom(name, params, input = ROW) {
  const { rows, failed } = await apply(name, params, input, { models: scriptedModels((prompt) => prompt) });
  if (failed.length > 0) throw new Error(failed[0]);
  return rows;
}

const firstFrom = async (...node) => (await rowsFrom(...node))[0];
const derived = async (source) => (await firstFrom("derive", { fields: { value: source } })).value;
const generated = async (params) => (await firstFrom("generate", { model: "m", as: "reply", ...params })).reply;
const evaluate = (source, row) => compileExpression(source, inferSchema([row]))(row);
const coded = async (body) => (await sandboxed(body))({}, 0);

const listSchema = (levels) => (levels === 0 ? { type: "number" } : { type: "array", items: listSchema(levels - 1) });

/** Rows of at most 1 MiB that come to this size as JSON, where each counts `extra` more. */
const totalling = (size, make, extra = 0) =>
  times(Math.ceil(size / (MIB - 1000)), (n) => sized(Math.min(MIB - 1000, size - n * (MIB - 1000)) - extra, make));

const WORK = "10 million steps";

fromBothSides([
  [
    "the length of an expression",
    10_000,
    "10000",
    async (length) => expect(await derived(`"${"x".repeat(length - 9)}".length`)).toBe(length - 9),
  ],
  [
    "the levels of an expression",
    200,
    "200 levels",
    async (levels) => expect(await derived(times(levels, () => 1).join("+"))).toBe(levels),
  ],
  [
    "the length of a prompt",
    100_000,
    "100000",
    async (length) => expect((await generated({ prompt: "{{ text }}".padEnd(length, "x") })).length).toBe(length - 7),
  ],
  [
    "the levels of a prompt's tags",
    20,
    "20 levels",
    async (levels) =>
      expect(
        await generated({ prompt: `${"{% if text %}".repeat(levels)}{{ text }}${"{% endif %}".repeat(levels)}` }),
      ).toBe("one"),
  ],
  [
    "the characters made for one row",
    [17e6, 21e6],
    WORK,
    (count) => expect(evaluate("text.trim().length", { text: "x".repeat(count) })).toBe(count),
  ],
  [
    "the items made for one row",
    [1.9e6, 2.1e6],
    WORK,
    (count) => expect(evaluate("all.slice(0).length", { all: Array(count).fill(1) })).toBe(count),
  ],
  [
    "the turns of a loop around one tag, for one row",
    [50_000, 70_000],
    WORK,
    (count) =>
      expect(compileTemplate("{% for n in all %}{{ n }}{% endfor %}")({ all: Array(count).fill(1) }).length).toBe(
        count,
      ),
  ],
  [
    "the levels of a value",
    100,
    "100 levels",
    (levels) => {
      const run = compileExpression("JSON.stringify(deep)", [{ name: "deep", type: MIXED }]);
      expect(run({ deep: nested(levels) })).toHaveLength(2 * levels + 1);
    },
  ],
  [
    "the instructions of a regular expression",
    5000,
    "5,000 instructions",
    (count) => {
      const pattern = new Pattern(`${"a{1000}".repeat(4)}b{${count - 4002}}`);
      resetBudget();
      expect(pattern.test("a".repeat(4000) + "b".repeat(count - 4002))).toBe(true);
    },
  ],
  [
    "the characters that a pattern of 1,000 instructions searches",
    160_000,
    WORK,
    (length) => {
      resetBudget();
      expect(new Pattern("a{998}").test("a".repeat(998).padStart(length))).toBe(true);
    },
  ],
  [
    "the levels of a declared schema",
    12,
    "12 levels",
    async (levels) => {
      const code = `return { deep: ${JSON.stringify(nested(levels))} }`;
      expect((await firstFrom("code", { code, fields: { deep: listSchema(levels) } })).deep).toEqual(nested(levels));
    },
  ],
  [
    "the turns of a loop in code",
    [1e6, 21e6],
    "20 million",
    async (turns) => expect(await coded(`let n = 0; while (n < ${turns}) n++; return n`)).toBe(turns),
  ],
  [
    "the items through built-ins in code, in millions",
    [9, 11],
    "10 million items",
    async (count) =>
      expect(
        await coded(
          `const all = []; all.length = 1e5; for (let n = 0; n < ${10 * count}; n++) all.includes(1); return 1`,
        ),
      ).toBe(1),
  ],
  [
    "the memory of code, in MiB",
    [28, 40],
    "40 MiB",
    async (size) =>
      expect(
        await coded(`const all = []; while (all.length < ${size}) all.push("x".repeat(2 ** 20)); return all.length`),
      ).toBe(size),
  ],
  [
    "the result of code",
    4e6,
    "4 million characters",
    async (length) => expect(JSON.stringify(await coded(`return "x".repeat(${length - 2})`)).length).toBe(length),
  ],
  [
    "the rows from seed",
    1e6,
    "1,000,000 rows",
    async (count) => {
      const lengths = count === 1e6 ? [1000, 1000] : [101, 9901];
      const problems = await problemsOf("seed", { combine: { ...lengths.map((length) => times(length, Number)) } });
      if (problems) throw new Error(problems);
    },
  ],
  [
    "the ports of route",
    30,
    "30 ports",
    async (count) => expect(await rowsFrom("route", { routes: named(count, "true") })).toEqual(ROW),
  ],
  [
    "the ports of split",
    30,
    "30 ports",
    async (count) => {
      const { ports } = await apply("split", { parts: named(count, 1) }, ROW);
      expect(Object.values(ports).flat()).toEqual(ROW);
    },
  ],
  ...["list", "distinct"].map((fn) => [
    `a ${fn} in aggregate`,
    4e6,
    "4 million characters",
    async (length) => {
      const rows = [{ text: "a".repeat(2e6 - 3) }, { text: "b".repeat(length - 2e6 - 3) }];
      expect((await firstFrom("aggregate", { fields: { all: { fn, of: "text" } } }, rows)).all).toHaveLength(2);
    },
  ]),
  [
    "the different answers in a vote",
    256,
    "256 different answers",
    async (count) =>
      expect((await firstFrom("vote", { field: "all" }, [{ all: [...times(count, Number), 255] }])).majority).toBe(
        "255",
      ),
  ],
  [
    "the words of pattern_filter",
    20_000,
    "20000",
    async (count) => {
      const rows = [...ROW, { text: `has w${count - 1}` }];
      expect(await rowsFrom("pattern_filter", { field: "text", words: times(count, (n) => `w${n}`) }, rows)).toEqual(
        ROW,
      );
    },
  ],
  [
    "the samples of generate",
    64,
    "64",
    async (n) => expect(await generated({ prompt: "{{ text }}", n })).toEqual(Array(n).fill("one")),
  ],
  [
    "the dimensions of a vector",
    4096,
    "4096",
    async (count) => {
      const row = { embedding: times(count, Math.cos) };
      expect(await rowsFrom("dedup_semantic", {}, [row, row])).toHaveLength(1);
    },
  ],
  [
    "the rows of dedup_semantic",
    10_000,
    "10,000 rows",
    async (count) => {
      const rows = times(count, (n) => ({ embedding: [n % 2, 1 - (n % 2)] }));
      expect(await rowsFrom("dedup_semantic", {}, rows)).toHaveLength(2);
    },
  ],
  [
    "the rows of diverse_sample",
    10_000,
    "10,000 rows",
    async (count) => {
      const rows = times(count, (n) => ({ embedding: [1, n] }));
      expect(await rowsFrom("diverse_sample", { n: 2 }, rows)).toHaveLength(2);
    },
  ],
  [
    "the rows that diverse_sample keeps",
    3000,
    "3000",
    async (n) => {
      const rows = times(3010, (at) => ({ embedding: [Math.cos(at), Math.sin(at)] }));
      expect(await rowsFrom("diverse_sample", { n }, rows)).toHaveLength(n);
    },
  ],
  [
    "the rows of retrieve's corpus",
    10_000,
    "10,000 rows",
    async (count) => {
      const corpus = times(count, (n) => ({ n, embedding: [1, Number(n === count - 1)] }));
      const { matches } = await firstFrom("retrieve", { k: 1 }, { in: [{ embedding: [1, 1] }], corpus });
      expect(matches).toEqual([{ n: count - 1, similarity: 1 }]);
    },
  ],
  [
    "the size of retrieve's corpus",
    24 * MIB,
    "24 MiB",
    async (size) => {
      const corpus = totalling(size).map((row) => ({ ...row, embedding: [1] }));
      expect((await firstFrom("retrieve", { k: 1 }, { in: [{ embedding: [1] }], corpus })).matches).toHaveLength(1);
    },
  ],
  [
    "the right rows of a join that share a key",
    16 * MIB,
    "16 MiB",
    async (size) => {
      const right = totalling(size, (text) => ({ key: 1, text }), 100);
      expect(await rowsFrom("join", { on: ["key"] }, { left: [{ key: 1 }], right })).toHaveLength(right.length);
    },
  ],
  [
    "the entries that match_qa holds together",
    16 * MIB,
    "16 MiB",
    async (size) => {
      const rows = totalling(size, (text) => ({ kind: "question", chapter: "1", number: "1", text }), 100);
      expect(await rowsFrom("match_qa", { keep_unanswered: true }, rows)).toHaveLength(rows.length);
    },
  ],
  [
    "the rows of decontaminate's reference",
    200_000,
    "200,000 rows",
    async (count) => {
      const reference = times(count, (n) => ({ text: `w${n}` }));
      const input = { in: [...ROW, reference.at(-1)], reference };
      expect(await rowsFrom("decontaminate", { field: "text" }, input)).toEqual(ROW);
    },
  ],
]);

test("a vector is rounded to bytes above 512 dimensions", () => {
  const read = (count) => vectorReader("v", [])({ v: times(count, Math.cos) }).values.BYTES_PER_ELEMENT;
  expect([read(512), read(513)]).toEqual([4, 1]);
});

test.for([
  [[10], 10, false],
  [[11], 10, true],
  [[10, 10], 20, false],
  [[10, 10, 1], 20, true],
])("a trace of groups of %j rows gives %i sources, and truncated is %s", async ([sizes, sources, truncated]) => {
  const run = await runEngine(
    graph(
      ["d", "dataset", { dataset: "d" }],
      ["groups", "aggregate", { by: ["group"] }, "d"],
      ["all", "aggregate", {}, "groups"],
      ["out", "output", {}, "all"],
    ),
    { d: sizes.flatMap((size, group) => times(size, () => ({ group }))) },
  );
  expect(await run.trace("out", 0)).toMatchObject({ sources: { length: sources }, truncated });
});
