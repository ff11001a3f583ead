import { z } from "zod";
import { suggest } from "../../fields/suggest.ts";
import { workspaceOf } from "../../objects/stubs.ts";
import { operators } from "../../operators/index.ts";
import { pipelineName } from "../../pipeline/mutations.ts";
import { Refusal } from "../../pipeline/refusal.ts";
import { fitRecipe } from "../../skills/fit.ts";
import { recipes } from "../../skills/index.ts";
import { mappingShape, recipeShape } from "../../skills/recipe.ts";
import { action } from "../action.ts";
import { perform } from "../perform.ts";
import { createPipeline } from "../pipelines/create-pipeline.ts";
import { createdShape } from "../pipelines/shapes.ts";
import { listOf } from "../shapes.ts";

export const listRecipes = action({
  name: "list_recipes",
  summary: "Every recipe, with the datasets, fields and model endpoints that it needs.",
  route: "GET /api/recipes",
  access: "public",
  input: z.object({}),
  output: listOf(recipeShape),
  run: async () => ({ items: recipes }),
});

export const useRecipe = action({
  name: "use_recipe",
  summary: "Creates a pipeline from a recipe, on your datasets, fields and model endpoints.",
  route: "POST W/recipes/:recipe",
  access: "editor",
  input: mappingShape.extend({
    recipe: z.string().max(100),
    name: pipelineName.optional().describe("By default the recipe's title."),
    dryRun: z.boolean().optional(),
  }),
  output: createdShape,
  async run({ recipe: wanted, name, dryRun, ...mapping }, context) {
    const recipe = recipes.find((each) => each.name === wanted);
    if (!recipe) {
      const { hint } = suggest(
        wanted,
        recipes.map((each) => each.name),
      );
      throw new Refusal(404, "not_found", `There is no recipe \`${wanted}\`. ${hint}`);
    }
    const catalog = await workspaceOf(context.env, context.workspace).pipelines.catalog();
    const pipeline = fitRecipe(recipe, mapping, { operators, catalog });
    return perform(createPipeline, { ...pipeline, name: name ?? pipeline.name, dryRun }, context);
  },
});
