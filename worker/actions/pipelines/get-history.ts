import { z } from "zod";
import { mutationShape } from "../../pipeline/mutations.ts";
import { action } from "../action.ts";
import { authorShape, listOf } from "../shapes.ts";
import { editorOf } from "./editor.ts";
import { inPipeline } from "./shapes.ts";

export const getHistory = action({
  name: "get_history",
  summary: "Who changed what, newest first.",
  route: "GET W/pipelines/:pipeline/history",
  access: "viewer",
  input: inPipeline.extend({ limit: z.int().min(1).max(200).default(50), before: z.int().min(1).optional() }),
  output: listOf(
    z.object({
      version: z.int(),
      author: authorShape,
      client: z.string().nullish(),
      at: z.int(),
      note: z.string().nullish(),
      mutations: z.array(mutationShape),
    }),
  ),
  run: async ({ pipeline, limit, before }, context) => ({
    items: await editorOf(context, pipeline).history(limit, before),
  }),
});
