import blueprintFile from "../../skills/blueprint/SKILL.md";
import type { Recipe } from "./recipe.ts";

export interface Skill {
  name: string;
  description: string;
  /** The instructions, without the front matter. */
  text: string;
  /** The whole of `SKILL.md`. */
  file: string;
}

function readSkill(file: string): Skill {
  const [, name = "", description = "", text = ""] =
    /^---\nname: (.+)\ndescription: (.+)\n---\n+([^]*)/.exec(file) ?? [];
  return { name, description, text, file };
}

export const blueprint = readSkill(blueprintFile);

export const skills: Skill[] = [blueprint];

export const recipes: Recipe[] = [];

/** The full text of a skill or a recipe, as an agent reads it. */
export function referenceText(name: string): string | undefined {
  const recipe = recipes.find((each) => each.name === name);
  return recipe ? JSON.stringify(recipe) : skills.find((each) => each.name === name)?.text;
}
