import { workspaceOf } from "../../objects/stubs.ts";
import { action } from "../action.ts";
import { done } from "../shapes.ts";
import { inPipeline } from "./shapes.ts";

export const deletePipeline = action({
  name: "delete_pipeline",
  summary: "Deletes a pipeline with its history, runs, chat and triggers.",
  route: "DELETE W/pipelines/:pipeline",
  access: "editor",
  input: inPipeline,
  output: done,
  audit: ({ pipeline }) => pipeline,
  async run({ pipeline }, { env, workspace }) {
    await workspaceOf(env, workspace).pipelines.remove(pipeline);
    return { ok: true as const };
  },
});
