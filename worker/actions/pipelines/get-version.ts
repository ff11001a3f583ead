import { z } from "zod";
import { action } from "../action.ts";
import { editorOf } from "./editor.ts";
import { documentShape, inPipeline } from "./shapes.ts";

export const getVersion = action({
  name: "get_version",
  summary: "The pipeline's document as it was at a version.",
  route: "GET W/pipelines/:pipeline/versions/:version",
  access: "viewer",
  input: inPipeline.extend({ version: z.int().min(0) }),
  output: documentShape,
  run: ({ pipeline, version }, context) => editorOf(context, pipeline).at(version),
});
