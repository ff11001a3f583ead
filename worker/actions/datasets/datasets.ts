import { z } from "zod";
import { authorOf } from "../../auth/caller.ts";
import { workspaceOf } from "../../objects/stubs.ts";
import { action } from "../action.ts";
import { done, listOf } from "../shapes.ts";
import { datasetShape, inDataset, inVersion } from "./shapes.ts";

export const listDatasets = action({
  name: "list_datasets",
  summary: "Lists the workspace's datasets, with their fields.",
  route: "GET W/datasets",
  access: "viewer",
  input: z.object({}),
  output: listOf(datasetShape),
  run: async (_input, { env, workspace }) => ({ items: await workspaceOf(env, workspace).datasets.list() }),
});

export const getDataset = action({
  name: "get_dataset",
  summary: "Gives a dataset's fields and size.",
  route: "GET W/datasets/:name",
  access: "viewer",
  input: inVersion,
  output: datasetShape,
  run: ({ name, version }, { env, workspace }) => workspaceOf(env, workspace).datasets.get(name, version),
});

export const deleteDataset = action({
  name: "delete_dataset",
  summary: "Deletes a dataset with all its versions. A run that read it keeps what it read.",
  route: "DELETE W/datasets/:name",
  access: "editor",
  input: inDataset,
  output: done,
  audit: ({ name }) => name,
  async run({ name }, { env, workspace }) {
    await workspaceOf(env, workspace).datasets.remove(name);
    return { ok: true as const };
  },
});

export const listDatasetVersions = action({
  name: "list_dataset_versions",
  summary: "Lists the versions of a dataset that are still kept, newest first.",
  route: "GET W/datasets/:name/versions",
  access: "viewer",
  input: inDataset,
  output: listOf(datasetShape.extend({ pins: z.number().describe("How many runs keep it.") })),
  run: async ({ name }, { env, workspace }) => ({ items: await workspaceOf(env, workspace).datasets.versions(name) }),
});

export const restoreDatasetVersion = action({
  name: "restore_dataset_version",
  summary: "Makes a new version of a dataset that equals an earlier one.",
  route: "POST W/datasets/:name/restore",
  access: "editor",
  input: inDataset.extend({ version: z.int().min(1) }),
  output: datasetShape,
  audit: ({ name, version }) => `${name} to version ${version}`,
  run: ({ name, version }, { env, workspace, caller }) =>
    workspaceOf(env, workspace).datasets.restore(name, version, authorOf(caller)),
});
