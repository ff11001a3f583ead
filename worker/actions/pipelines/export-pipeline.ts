import { action } from "../action.ts";
import { editorOf } from "./editor.ts";
import { documentShape, inPipeline } from "./shapes.ts";

export const exportPipeline = action({
  name: "export_pipeline",
  summary: "The pipeline's document alone, to keep in git or to import elsewhere.",
  route: "GET W/pipelines/:pipeline/export",
  access: "viewer",
  input: inPipeline,
  output: documentShape,
  run: async ({ pipeline }, context) => (await editorOf(context, pipeline).current()).pipeline,
});
