import { z } from "zod";
import { suggest } from "../fields/suggest.ts";
import { operators } from "../operators/index.ts";
import { recipes, referenceText, skills } from "../skills/index.ts";
import { describeOperator } from "./text/operators.ts";
import { tool } from "./tool.ts";

function textOf(name: string): string {
  const op = operators.get(name);
  const found = [op && describeOperator(op), referenceText(name)].filter(Boolean).join("\n\n");
  if (found) return found;
  const known = [...operators.keys(), ...[...skills, ...recipes].map((each) => each.name)];
  return `Nothing is named ${JSON.stringify(name)}. ${suggest(name, known).hint}`;
}

export const getReference = tool({
  name: "get_reference",
  title: "Read the reference",
  description: "The full text of operators (all parameters, an example), skills and recipes, by name.",
  effect: "read",
  input: z.object({ names: z.array(z.string().max(100)).min(1).max(12) }),
  run: async ({ names }) => names.map(textOf).join("\n\n"),
});
