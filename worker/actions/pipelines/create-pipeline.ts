import { z } from "zod";
import { authorOf } from "../../auth/caller.ts";
import { workspaceOf } from "../../objects/stubs.ts";
import { batchShape } from "../../pipeline/mutations.ts";
import { action } from "../action.ts";
import { createdShape, documentShape } from "./shapes.ts";

export const createPipeline = action({
  name: "create_pipeline",
  summary: "Creates a pipeline from a document, or from only a name.",
  route: "POST W/pipelines",
  access: "editor",
  input: documentShape.extend({
    mutations: batchShape.shape.mutations.optional().describe("Applied to the document, in the same commit."),
    allowProblems: z
      .boolean()
      .optional()
      .describe("Lists missing datasets, endpoints and fields instead of rejecting them."),
    dryRun: z.boolean().optional(),
  }),
  output: createdShape,
  audit: ({ name, dryRun }, { id }) => (dryRun ? `${name} (dry run)` : `${name} (${id})`),
  async run({ name, nodes, edges, ...options }, { env, workspace, caller }) {
    const { id, version, problems } = await workspaceOf(env, workspace).pipelines.create(
      { name, nodes, edges },
      authorOf(caller),
      options,
    );
    return { id, version, problems };
  },
});
