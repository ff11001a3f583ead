import { z } from "zod";
import { authorOf } from "../../auth/caller.ts";
import { action } from "../action.ts";
import { editorOf } from "./editor.ts";
import { inPipeline, receiptShape } from "./shapes.ts";

export const undoVersions = action({
  name: "undo_versions",
  summary: "Takes back commits, as a new commit. Undoing that one is a redo.",
  route: "POST W/pipelines/:pipeline/undo",
  access: "editor",
  input: inPipeline.extend({
    versions: z.array(z.int().min(1)).min(1).max(200),
    client: z.string().max(100).optional(),
  }),
  output: receiptShape,
  async run({ pipeline, versions, client }, context) {
    const { version, problems } = await editorOf(context, pipeline).undo(versions, {
      author: authorOf(context.caller),
      client,
    });
    return { version, problems };
  },
});
