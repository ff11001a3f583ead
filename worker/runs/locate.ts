import { pipelineOf, workspaceOf } from "../objects/stubs.ts";

/** The runs part of the pipeline that a run belongs to. Another workspace's run is not found (T1). */
export const runsHolding = async (env: Env, workspace: string, run: string) =>
  pipelineOf(env, workspace, await workspaceOf(env, workspace).runs.pipelineOf(run)).runs;
