import { pipelineName } from "../../pipeline/mutations.ts";
import { action } from "../action.ts";
import { perform } from "../perform.ts";
import { createPipeline } from "./create-pipeline.ts";
import { editorOf } from "./editor.ts";
import { createdShape, inPipeline } from "./shapes.ts";

export const duplicatePipeline = action({
  name: "duplicate_pipeline",
  summary: "Copies a pipeline's document, without its history, runs or triggers.",
  route: "POST W/pipelines/:pipeline/duplicate",
  access: "editor",
  input: inPipeline.extend({ name: pipelineName.optional() }),
  output: createdShape,
  async run({ pipeline, name }, context) {
    const { pipeline: document } = await editorOf(context, pipeline).current();
    return perform(
      createPipeline,
      { ...document, name: name ?? `${document.name.slice(0, 190)} (copy)`, allowProblems: true },
      context,
    );
  },
});
