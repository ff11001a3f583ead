import { z } from "zod";
import { authorOf } from "../../auth/caller.ts";
import { batchShape } from "../../pipeline/mutations.ts";
import { action } from "../action.ts";
import { editorOf } from "./editor.ts";
import { inPipeline, receiptShape } from "./shapes.ts";

export const mutatePipeline = action({
  name: "mutate_pipeline",
  summary: "Commits a batch of mutations, whole or not at all.",
  route: "POST W/pipelines/:pipeline/mutations",
  access: "editor",
  input: inPipeline.extend({
    ...batchShape.shape,
    client: z
      .string()
      .max(100)
      .optional()
      .describe("Names the sender, whose own earlier batches then never conflict with it."),
  }),
  output: receiptShape,
  async run({ pipeline, client, ...batch }, context) {
    const { version, problems } = await editorOf(context, pipeline).edit(batch, {
      author: authorOf(context.caller),
      client,
    });
    return { version, problems };
  },
});
