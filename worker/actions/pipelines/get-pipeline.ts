import { z } from "zod";
import { action } from "../action.ts";
import { editorOf } from "./editor.ts";
import { checkedShape, documentShape, inPipeline } from "./shapes.ts";

export const getPipeline = action({
  name: "get_pipeline",
  summary: "A pipeline, with the schema at each port and its problems.",
  route: "GET W/pipelines/:pipeline",
  access: "viewer",
  input: inPipeline,
  output: z.object({ id: z.string(), version: z.int(), ...documentShape.shape, ...checkedShape.shape }),
  run: ({ pipeline }, context) => editorOf(context, pipeline).state(),
});
