import { z } from "zod";
import { authorOf } from "../../auth/caller.ts";
import { action } from "../action.ts";
import { editorOf } from "./editor.ts";
import { inPipeline, receiptShape } from "./shapes.ts";

export const restoreVersion = action({
  name: "restore_version",
  summary: "Makes the pipeline what it was at a version, as a new commit.",
  route: "POST W/pipelines/:pipeline/restore",
  access: "editor",
  input: inPipeline.extend({ version: z.int().min(1), client: z.string().max(100).optional() }),
  output: receiptShape,
  async run({ pipeline, version: target, client }, context) {
    const { version, problems } = await editorOf(context, pipeline).restore(target, {
      author: authorOf(context.caller),
      client,
    });
    return { version, problems };
  },
});
