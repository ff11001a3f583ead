import { listRecipes, useRecipe } from "./recipes.ts";
import { downloadSkills, listSkills } from "./skills.ts";

export const recipeActions = [listRecipes, useRecipe, listSkills, downloadSkills] as const;
