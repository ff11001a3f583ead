import { operators } from "../../operators/index.ts";
import { pipelineOf, workspaceOf } from "../../objects/stubs.ts";
import type { Rules } from "../../pipeline/propose.ts";
import type { Context } from "../action.ts";

export const editorOf = ({ env, workspace }: Context, pipeline: string) => pipelineOf(env, workspace, pipeline).editor;

export const rulesOf = async ({ env, workspace }: Context): Promise<Rules> => ({
  operators,
  catalog: await workspaceOf(env, workspace).pipelines.catalog(),
});
