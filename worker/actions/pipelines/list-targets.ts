import { z } from "zod";
import { judgeTargets, operatorsThatFit } from "../../pipeline/assist.ts";
import { validate } from "../../pipeline/validate.ts";
import { action } from "../action.ts";
import { editorOf, rulesOf } from "./editor.ts";
import { inPipeline } from "./shapes.ts";

export const listTargets = action({
  name: "list_targets",
  summary: "For a new edge from a port: why each target would be rejected, and which operators fit there.",
  route: "GET W/pipelines/:pipeline/targets",
  access: "viewer",
  input: inPipeline.extend({ from: z.string().min(1).max(200) }),
  output: z.object({
    targets: z
      .array(z.object({ to: z.string(), rejection: z.string().nullable() }))
      .describe("As if the new edge replaced the port's present one."),
    operators: z.array(z.string()),
  }),
  async run({ pipeline: id, from }, context) {
    const [{ pipeline }, rules] = await Promise.all([editorOf(context, id).current(), rulesOf(context)]);
    const checked = validate(pipeline, rules.operators, rules.catalog);
    return { targets: judgeTargets(pipeline, from, rules), operators: operatorsThatFit(from, checked, rules) };
  },
});
