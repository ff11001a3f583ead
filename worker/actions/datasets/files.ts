import { z } from "zod";
import { authorOf } from "../../auth/caller.ts";
import { settingsShape } from "../../formats/settings.ts";
import { workspaceOf } from "../../objects/stubs.ts";
import { ingestUrl, refreshDataset } from "../../storage/datasets/url.ts";
import { action, type Context } from "../action.ts";
import { listOf } from "../shapes.ts";
import { commitUpload, receive, uploadShape, type Target } from "./receive.ts";
import {
  addShape,
  datasetFileShape,
  datasetShape,
  filenameShape,
  inDataset,
  inVersion,
  uploadedShape,
  urlShape,
} from "./shapes.ts";

const targetOf = ({ env, workspace, caller }: Context, name: string, add: boolean): Target => ({
  env,
  workspace,
  name,
  add,
  author: authorOf(caller),
});

export const uploadDataset = action({
  name: "upload_dataset",
  summary: "Makes the file in the body a dataset, or that dataset's next version.",
  route: "PUT W/datasets/:name",
  access: "editor",
  input: inDataset.extend(uploadShape.shape),
  rawBody: true,
  output: uploadedShape,
  audit: ({ name }, { rows }) => `${name} (${rows} rows)`,
  run: ({ name, ...file }, context) => receive(targetOf(context, name, false), context.request, file),
});

export const addDatasetFile = action({
  name: "add_dataset_file",
  summary: "Adds the file in the body to a dataset, in place of any of the same name. The dataset is made if need be.",
  route: "POST W/datasets/:name/files",
  access: "editor",
  input: inDataset.extend({ ...uploadShape.shape, filename: filenameShape }),
  rawBody: true,
  output: uploadedShape,
  audit: ({ name, filename }) => `${filename} to ${name}`,
  run: ({ name, ...file }, context) => receive(targetOf(context, name, true), context.request, file),
});

export const listDatasetFiles = action({
  name: "list_dataset_files",
  summary: "Lists the files of a dataset, in the order of their rows.",
  route: "GET W/datasets/:name/files",
  access: "viewer",
  input: inVersion,
  output: listOf(datasetFileShape),
  async run({ name, version }, { env, workspace }) {
    const files = await workspaceOf(env, workspace).datasets.files(name, version);
    return { items: files.map((file) => datasetFileShape.parse({ ...file, url: file.url?.replace(/[?#].*/s, "") })) };
  },
});

export const removeDatasetFile = action({
  name: "remove_dataset_file",
  summary: "Removes one file's rows from a dataset.",
  route: "DELETE W/datasets/:name/files/:file",
  access: "editor",
  input: inDataset.extend({ file: z.string().max(255).describe("Its id or its name.") }),
  output: datasetShape,
  audit: ({ name, file }) => `${file} from ${name}`,
  run: ({ name, file }, { env, workspace, caller }) =>
    workspaceOf(env, workspace).datasets.removeFile(name, file, authorOf(caller)),
});

export const fetchDataset = action({
  name: "fetch_dataset",
  summary: "Reads the file at an https URL into a dataset, and remembers the URL.",
  route: "POST W/datasets/:name/url",
  access: "editor",
  input: inDataset.extend({ url: urlShape, filename: filenameShape.optional(), add: addShape, ...settingsShape.shape }),
  output: uploadedShape,
  audit: ({ name, url }) => `${name} from ${new URL(url).host}`,
  run: async ({ name, url, filename, add, ...settings }, context) =>
    commitUpload(
      targetOf(context, name, add),
      await ingestUrl(context.env, context.workspace, { url, name: filename, settings }),
    ),
});

export const refetchDataset = action({
  name: "refresh_dataset",
  summary: "Fetches anew the files of a dataset that came from a URL.",
  route: "POST W/datasets/:name/refresh",
  access: "editor",
  input: inDataset,
  output: datasetShape,
  audit: ({ name }) => name,
  run: ({ name }, { env, workspace, caller }) => refreshDataset(env, workspace, name, authorOf(caller)),
});
