import { z } from "zod";
import { renameUses } from "../../pipeline/assist.ts";
import { mutationShape } from "../../pipeline/mutations.ts";
import { action } from "../action.ts";
import { editorOf, rulesOf } from "./editor.ts";
import { inPipeline } from "./shapes.ts";

const name = z.string().min(1).max(200);

export const findFieldUses = action({
  name: "find_field_uses",
  summary: "The mutations that carry a field's new name to its uses below a node. Send them with the rename itself.",
  route: "POST W/pipelines/:pipeline/field-uses",
  access: "viewer",
  input: inPipeline.extend({ node: name, from: name, to: name }),
  output: z.object({ mutations: z.array(mutationShape) }),
  async run({ pipeline: id, node, from, to }, context) {
    const [{ pipeline }, rules] = await Promise.all([editorOf(context, id).current(), rulesOf(context)]);
    return { mutations: renameUses(pipeline, node, from, to, rules) };
  },
});
