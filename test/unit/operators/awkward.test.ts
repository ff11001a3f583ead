import { expect, test } from "vitest";
import { parseJson } from "../../../worker/fields/values.ts";
import { NodeFailure } from "../../../worker/engine/job.ts";
import { operators } from "../../../worker/operators/index.ts";
import { apply, problemsOf, replying } from "./harness.ts";
import { inputsOf } from "../../../worker/pipeline/operator.ts";
import { graph, setUp } from "../../support/engine.ts";

const AWKWARD = parseJson('[null, "", " ", 0, 8123456789012345671, true, [], [null], [1, "a"], {}, {"__proto__": 1}]');
const SLIPS = /Cannot (read|convert)|is not (a function|iterable)|\[object |undefined/;

/** The rows, and copies of the first in which one field is awkward or missing. All get a field named `__proto__`. */
function variants([first, ...rest]) {
  const withOdd = (row) => ({ ...row, ["__proto__"]: parseJson("8123456789012345671") });
  return Object.keys(first).flatMap((name) =>
    [undefined, ...AWKWARD].map((value) =>
      [first, ...rest, parseJson(JSON.stringify({ ...first, [name]: value }))].map(withOdd),
    ),
  );
}

const fed = [...operators.values()].filter(
  ({ name, example }) => example.input && !example.files && !/^(dataset|code)$/.test(name),
);

const paramsOf = ({ params }) => ("model" in params ? { ...params, model: "m" } : params);

test.each(fed)(
  "$name gives rows of its declared fields, whatever awkward value comes in",
  async ({ name, example }) => {
    const { input, replies = [] } = example;
    const params = paramsOf(example);
    const inputs = Array.isArray(input)
      ? variants(input)
      : Object.entries(input).flatMap(([port, rows]) =>
          variants(rows).map((changed) => ({ ...input, [port]: changed })),
        );
    let tried = 0;
    for (const rows of inputs) {
      if (await problemsOf(name, params, rows)) continue;
      const models = { forRow: () => replying([...replies]).forRow() };
      const { failed } = await apply(name, params, rows, { models }).catch((error) => {
        if (error instanceof NodeFailure) return { failed: [error.message] };
        throw new Error(`${JSON.stringify(rows)}: ${error.message}`, { cause: error });
      });
      expect(failed.join()).not.toMatch(SLIPS);
      tried++;
    }
    expect(tried).toBeGreaterThan(0);
  },
);

const ODD_NAMES = [
  "constructor",
  "__proto__",
  "a[0]",
  "[",
  "text.length",
  -1,
  1.5,
  ["constructor"],
  { constructor: "text" },
];

test.each([...operators.values()])(
  "$name checks any awkward parameter without a crash",
  async ({ name, params, example }) => {
    for (const param of Object.keys(params)) {
      for (const value of [...AWKWARD, ...ODD_NAMES]) {
        const pipeline = graph(
          ["d", "dataset", { dataset: "d" }],
          [
            "x",
            name,
            { ...paramsOf(example), [param]: value },
            ...inputsOf(operators.get(name)).map((port) => `d>${port}`),
          ],
        );
        const { checked } = await setUp(pipeline, { d: Object.values(example.input ?? []).flat() });
        expect(checked.problems.map(({ message }) => message).join()).not.toMatch(/Cannot (read|convert)|\[object /);
      }
    }
  },
);
