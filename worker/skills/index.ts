import blueprintFile from "../../skills/blueprint/SKILL.md";
import cleaning from "../../skills/cleaning/SKILL.md";
import composition from "../../skills/composition/SKILL.md";
import documents from "../../skills/documents/SKILL.md";
import questionAnswering from "../../skills/question-answering/SKILL.md";
import reasoningData from "../../skills/reasoning-data/SKILL.md";
import scoring from "../../skills/scoring/SKILL.md";
import sftData from "../../skills/sft-data/SKILL.md";
import { inOrder, inputPort, nodeOf } from "../pipeline/document.ts";
import type { Recipe } from "./recipe.ts";
import { recipes } from "./recipes.ts";

export { recipes };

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

export const skills: Skill[] = [
  blueprint,
  ...[composition, questionAnswering, scoring, cleaning, reasoningData, sftData, documents].map(readSkill),
];

/** Every file of `skills/`, by its path there. */
export const skillFolder = (): Record<string, string> =>
  Object.fromEntries([
    ...skills.map(({ name, file }) => [`${name}/SKILL.md`, file]),
    ...recipes.map((recipe) => [`${recipe.skill}/assets/${recipe.name}.json`, JSON.stringify(recipe, null, 2)]),
  ]);

/** The recipe as a batch for `edit_pipeline`, with what its placeholders stand for. */
function recipeText({ title, description, datasets, models, nodes, edges }: Recipe): string {
  const mutations = inOrder({ nodes, edges }).map(({ id, op, params }) => {
    const arriving = edges.filter(({ to }) => nodeOf(to) === id);
    const sources = arriving.map(({ from }) => from);
    const ported =
      arriving.some(({ to }) => to !== id) && Object.fromEntries(arriving.map(({ from, to }) => [inputPort(to), from]));
    return JSON.stringify({
      type: "add_node",
      id,
      op,
      from: ported || (sources.length > 1 ? sources : sources[0]),
      params,
    });
  });
  return [
    `# ${title}\n\n${description}\n\nPut the user's names in place of these, and mind fields of theirs that a node would replace:\n`,
    ...datasets.flatMap((dataset) => [
      `- dataset \`${dataset.name}\`: ${dataset.description}`,
      ...dataset.fields.map((field) => `  - field \`${field.name}\`: ${field.description}`),
    ]),
    ...models.map((model) => `- model endpoint \`${model.name}\` (${model.needs}): ${model.description}`),
    `\n\`\`\`json\n[\n${mutations.join(",\n")}\n]\n\`\`\``,
  ].join("\n");
}

/** The full text of a skill or a recipe, as an agent reads it. */
export function referenceText(name: string): string | undefined {
  const recipe = recipes.find((each) => each.name === name);
  return recipe ? recipeText(recipe) : skills.find((each) => each.name === name)?.text;
}
