import { cancelRun, deleteRun, pauseRun, resumeRun } from "./control-run.ts";
import { getDownloadLink } from "./download-link.ts";
import { downloadRunRows, getRunRows, traceRunRow } from "./get-rows.ts";
import { getRun, listPipelineRuns, listRuns } from "./get-runs.ts";
import { previewPipeline } from "./preview-pipeline.ts";
import { retryRun, startRun } from "./start-run.ts";

export const runActions = [
  previewPipeline,
  startRun,
  listPipelineRuns,
  listRuns,
  getRun,
  pauseRun,
  resumeRun,
  cancelRun,
  retryRun,
  deleteRun,
  getRunRows,
  downloadRunRows,
  getDownloadLink,
  traceRunRow,
] as const;
