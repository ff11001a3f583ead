import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { operatorsPage, withFunctions } from "../../../cli/reference.ts";
import { operators } from "../../../worker/operators/index.ts";
import { paramsSchema } from "../../../worker/pipeline/parameters.ts";
import { apply, replying } from "./harness.ts";

const holding = (texts = {}) => ({
  read: async (file, { offset = 0, length = Infinity } = {}) =>
    new TextEncoder().encode(texts[file.$file]).slice(offset, offset + length),
});

describe.each([...operators.values()])("$name", (op) => {
  test("its example gives its rows, which fit the schema it declares", async () => {
    const { params, input, output, files } = op.example;
    const replies = [...(op.example.replies ?? [])];
    const given = "model" in params ? { ...params, model: "m" } : params;
    const datasets = op.name === "dataset" ? { [params.dataset]: input } : undefined;
    const result = await apply(op.name, given, datasets ? undefined : input, {
      models: replying(replies),
      files: holding(files),
      datasets,
    });
    expect(result.failed).toEqual([]);
    expect(Array.isArray(output) ? result.rows : result.ports).toEqual(output);
    expect(replies).toEqual([]);
    for (const reason of result.dropped) expect(reason).toMatch(/\w.*\w/);
  });

  test("it describes each parameter", () => {
    const { properties = {} } = paramsSchema(op);
    expect(Object.keys(properties).filter((name) => !properties[name].description)).toEqual([]);
  });
});

test("the generated docs are current: run `npm run docs`", async () => {
  const page = (name) => readFileSync(new URL(`../../../docs/${name}.md`, import.meta.url), "utf8");
  expect(page("operators")).toBe(await operatorsPage());
  expect(page("expressions")).toBe(await withFunctions(page("expressions")));
});
