import { globSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { inferSchema } from "../../worker/fields/infer.ts";
import { operators } from "../../worker/operators/index.ts";
import { batchShape } from "../../worker/pipeline/mutations.ts";
import { propose } from "../../worker/pipeline/propose.ts";
import { validate } from "../../worker/pipeline/validate.ts";
import { fitRecipe, placeholders } from "../../worker/skills/fit.ts";
import { blueprint, recipes, referenceText, skillFolder, skills } from "../../worker/skills/index.ts";
import { mappingShape } from "../../worker/skills/recipe.ts";

const catalogOf = (samples) => ({
  datasets: Object.entries(samples).map(([name, row]) => ({ name, rows: 1, fields: inferSchema([row]) })),
  models: [{ name: "main", capabilities: ["text", "vision", "embeddings"] }],
});

const pdf = { $file: "files/a", name: "a.pdf", type: "application/pdf", size: 1 };

const batchesIn = (text) =>
  Array.from(
    text.matchAll(/```json\n([^]*?)```/g),
    ([, json]) => batchShape.parse({ mutations: JSON.parse(json) }).mutations,
  );

const build = (mutations, catalog) =>
  propose({ name: "Test", nodes: [], edges: [] }, mutations, { operators, catalog });

test("every file of skills/ is served, and the blueprint is short enough to go with every context", () => {
  const onDisk = globSync("**/*.{md,json}", { cwd: "skills" });
  expect(Object.keys(skillFolder()).toSorted()).toEqual(onDisk.toSorted());
  expect(blueprint.text.length).toBeLessThanOrEqual(3000);
});

describe.each(skills)("the skill $name", ({ name, description, text }) => {
  test("is in Agent Skills format, and links to its recipes", () => {
    expect(parse(readFileSync(`skills/${name}/SKILL.md`, "utf8").split("---\n")[1])).toEqual({ name, description });
    expect(name).toMatch(/^[a-z]+(-[a-z]+)*$/);
    expect(description.length).toBeLessThanOrEqual(1024);
    const linked = Array.from(text.matchAll(/\(assets\/(.+?)\.json\)/g), ([, recipe]) => recipe);
    expect(linked).toEqual(recipes.filter(({ skill }) => skill === name).map((recipe) => recipe.name));
  });

  test("holds only pipelines that commit with no problem", () => {
    const catalog = catalogOf({
      tickets: { account: 1, body: "a", reply: "b", meta: { state: "open" } },
      plans: { account: 1, plan: "team" },
      manuals: { body: "a" },
      puzzles: { puzzle: "a", result: "1" },
      scans: { file: pdf, name: "a.pdf" },
    });
    expect(batchesIn(text).map((batch) => build(batch, catalog).problems)).toEqual([[]]);
  });
});

describe.each(recipes)("the recipe $name", (recipe) => {
  test("is the same valid pipeline as a template and in an agent's reference", () => {
    const { pipeline, problems } = build(batchesIn(referenceText(recipe.name))[0], placeholders(recipe));
    expect(problems).toEqual([]);
    expect(pipeline.edges).toEqual(expect.arrayContaining(recipe.edges));
  });

  const fitted = (rowOf, pathOf) => {
    const catalog = catalogOf(
      Object.fromEntries(recipe.datasets.map((slot) => [`my_${slot.name}`, rowOf(slot.fields)])),
    );
    const mapping = {
      datasets: Object.fromEntries(
        recipe.datasets.map(({ name, fields }) => [
          name,
          {
            dataset: `my_${name}`,
            fields: Object.fromEntries(fields.map((field, at) => [field.name, pathOf(at, fields)])),
          },
        ]),
      ),
      models: Object.fromEntries(recipe.models.map(({ name }) => [name, "main"])),
    };
    return validate(fitRecipe(recipe, mapping, { operators, catalog }), operators, catalog).problems;
  };
  const named = (nameOf) => (fields) =>
    Object.fromEntries(fields.map(({ kind }, at) => [nameOf(at, fields), kind === "file" ? pdf : "a"]));

  test.each([
    ["F8 awkward names", (at) => ["First name", "a.b"][at]],
    ["the recipe's own names, swapped", (at, fields) => fields.at(-1 - at).name],
    ["names that its nodes write", (at) => ["question", "score"][at]],
  ])("fits fields with %s", (_, nameOf) => expect(fitted(named(nameOf), nameOf)).toEqual([]));

  test("fits nested fields", () => {
    const rowOf = (fields) => ({ answer: [named((at) => `f${at}`)(fields)] });
    expect(fitted(rowOf, (at) => `answer[0].f${at}`)).toEqual([]);
  });

  test("P4 is unfinished, not wrong, with nothing mapped", () => {
    const catalog = catalogOf({});
    const { problems } = validate(
      fitRecipe(recipe, mappingShape.parse({}), { operators, catalog }),
      operators,
      catalog,
    );
    expect(new Set(problems.map(({ code }) => code))).toEqual(new Set(["missing_param"]));
  });
});
