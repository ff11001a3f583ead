import { deleteDataset, getDataset, listDatasets, listDatasetVersions, restoreDatasetVersion } from "./datasets.ts";
import {
  addDatasetFile,
  fetchDataset,
  listDatasetFiles,
  refetchDataset,
  removeDatasetFile,
  uploadDataset,
} from "./files.ts";
import { getFile } from "./get-file.ts";
import { cancelImport, completeImport, getImport, listImports, startImport, uploadPart } from "./imports.ts";
import { downloadDataset, getDatasetProfile, getDatasetRows, writeDatasetRows } from "./rows.ts";
import { createUploadLink, openUploadLink, useUploadLink } from "./upload-link.ts";

export const datasetActions = [
  listDatasets,
  getDataset,
  uploadDataset,
  deleteDataset,
  getDatasetRows,
  writeDatasetRows,
  downloadDataset,
  getDatasetProfile,
  listDatasetVersions,
  restoreDatasetVersion,
  listDatasetFiles,
  addDatasetFile,
  removeDatasetFile,
  fetchDataset,
  refetchDataset,
  startImport,
  uploadPart,
  completeImport,
  getImport,
  listImports,
  cancelImport,
  createUploadLink,
  openUploadLink,
  useUploadLink,
  getFile,
] as const;
