import {
  clearModelCache,
  deleteModel,
  getModel,
  listModelPresets,
  listModels,
  putModel,
  testModel,
} from "./endpoints.ts";
import { estimateRun } from "./estimate.ts";
import { getUsage, setMonthlyCap } from "./usage.ts";

export const modelActions = [
  listModels,
  getModel,
  putModel,
  deleteModel,
  testModel,
  clearModelCache,
  listModelPresets,
  getUsage,
  setMonthlyCap,
  estimateRun,
] as const;
