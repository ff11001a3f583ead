import type { Action } from "./action.ts";
import { agentActions } from "./agents/index.ts";
import { datasetActions } from "./datasets/index.ts";
import { modelActions } from "./models/index.ts";
import { pipelineActions } from "./pipelines/index.ts";
import { recipeActions } from "./recipes/index.ts";
import { resultActions } from "./results/index.ts";
import { runActions } from "./runs/index.ts";
import { triggerActions } from "./triggers/index.ts";
import { workspaceActions } from "./workspaces/index.ts";

const all = [
  ...workspaceActions,
  ...pipelineActions,
  ...datasetActions,
  ...modelActions,
  ...runActions,
  ...resultActions,
  ...triggerActions,
  ...recipeActions,
  ...agentActions,
] as const;

/** Each action with its own route and types, from which the web app's client is typed. */
export type AnyAction = (typeof all)[number];

export const actions = all as unknown as Action[];
