import type { Pipeline } from "../pipeline/document.ts";
import type { Rules } from "../pipeline/propose.ts";
import type { Mapping, Recipe } from "./recipe.ts";

export function fitRecipe(recipe: Recipe, _mapping: Mapping, _rules: Rules): Pipeline {
  return { name: recipe.title, nodes: recipe.nodes, edges: recipe.edges };
}
