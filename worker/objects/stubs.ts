import { remote, type Remote } from "./parts.ts";
import type { PipelineParts } from "./pipeline.ts";
import type { WorkspaceParts } from "./workspace.ts";

export const workspaceOf = (env: Env, workspace: string): Remote<WorkspaceParts> =>
  remote(() => env.WORKSPACE.getByName(workspace));

/** The object's name holds the workspace, so another workspace's pipeline id names an empty object (T1). */
export const pipelineStub = (env: Env, workspace: string, pipeline: string) =>
  env.PIPELINE.getByName(`${workspace}/${pipeline}`);

export const pipelineOf = (env: Env, workspace: string, pipeline: string): Remote<PipelineParts> =>
  remote(() => pipelineStub(env, workspace, pipeline));

/** The object that does the work of a pipeline's chat turns. */
export const assistantStub = (env: Env, workspace: string, pipeline: string) =>
  env.ASSISTANT.getByName(`${workspace}/${pipeline}`);
