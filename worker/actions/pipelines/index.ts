import { createPipeline } from "./create-pipeline.ts";
import { deletePipeline } from "./delete-pipeline.ts";
import { duplicatePipeline } from "./duplicate-pipeline.ts";
import { exportPipeline } from "./export-pipeline.ts";
import { findFieldUses } from "./find-field-uses.ts";
import { getHistory } from "./get-history.ts";
import { getPipeline } from "./get-pipeline.ts";
import { getVersion } from "./get-version.ts";
import { listOperators } from "./list-operators.ts";
import { listPipelines } from "./list-pipelines.ts";
import { listTargets } from "./list-targets.ts";
import { mutatePipeline } from "./mutate-pipeline.ts";
import { openSocket } from "./open-socket.ts";
import { restoreVersion } from "./restore-version.ts";
import { undoVersions } from "./undo-versions.ts";
import { validateDocument } from "./validate-document.ts";

export const pipelineActions = [
  listOperators,
  listPipelines,
  createPipeline,
  getPipeline,
  deletePipeline,
  mutatePipeline,
  undoVersions,
  restoreVersion,
  getHistory,
  getVersion,
  exportPipeline,
  duplicatePipeline,
  validateDocument,
  listTargets,
  findFieldUses,
  openSocket,
] as const;
