import { z } from "zod";
import { authorOf } from "../../auth/caller.ts";
import { settingsShape } from "../../formats/settings.ts";
import { workspaceOf } from "../../objects/stubs.ts";
import { Refusal } from "../../pipeline/refusal.ts";
import { Bucket } from "../../storage/bucket.ts";
import { folderOf } from "../../storage/datasets/import-job.ts";
import { admitFile } from "../../storage/datasets/ingest.ts";
import { partKey } from "../../storage/datasets/spool.ts";
import { checkUrl } from "../../storage/datasets/redirects.ts";
import { action, type Context } from "../action.ts";
import { listOf } from "../shapes.ts";
import { addShape, filenameShape, importShape, inDataset, urlShape } from "./shapes.ts";

const inImport = z.object({ import: z.string().max(100) });

const importsOf = ({ env, workspace }: Context) => workspaceOf(env, workspace).imports;

/** Leaves out the URL, which may hold a secret. */
const shown = (job: z.input<typeof importShape>) => importShape.parse(job);

export const startImport = action({
  name: "start_import",
  summary:
    "Starts a durable import of a large file: from a `url`, or from parts that follow, given `filename` and `size`.",
  route: "POST W/datasets/:name/imports",
  access: "editor",
  input: inDataset.extend({
    filename: filenameShape.optional(),
    size: z.int().min(1).optional().describe("In bytes."),
    url: urlShape.optional(),
    add: addShape,
    ...settingsShape.shape,
  }),
  output: importShape,
  status: 202,
  audit: ({ name }, { id }) => `${name} (${id})`,
  async run({ name: dataset, filename = "", size = 0, url, add, ...settings }, context) {
    if (url ? size : !(filename && size))
      throw new Refusal(422, "bad_input", "Give either `url`, or `filename` and `size`.");
    if (url) checkUrl(url, Boolean(context.env.LOCAL));
    else admitFile({ name: filename, settings, size });
    return shown(
      await importsOf(context).start({ dataset, filename, size, url, add, settings, author: authorOf(context.caller) }),
    );
  },
});

export const uploadPart = action({
  name: "upload_part",
  summary: "Stores one part of an import's file. Parts may come in any order, at once, and again.",
  route: "PUT W/imports/:import/parts/:part",
  access: "editor",
  input: inImport.extend({ part: z.int().min(1) }),
  rawBody: true,
  output: importShape,
  async run({ import: id, part }, context) {
    const { status, size, partSize, parts } = await importsOf(context).get(id);
    if (status !== "uploading")
      throw new Refusal(409, "not_uploading", `The import takes no more parts: its status is ${status}.`);
    if (part > parts) throw new Refusal(422, "bad_part", `The file has ${parts} parts.`);
    const length = Math.min(partSize, size - (part - 1) * partSize);
    const { body, headers } = context.request ?? {};
    if (!body || Number(headers?.get("Content-Length")) !== length) {
      throw new Refusal(422, "bad_part", `Part ${part} must be ${length} bytes long, and say so in Content-Length.`);
    }
    await new Bucket(context.env, context.workspace).put(partKey(folderOf(id), part - 1), body);
    return shown(await importsOf(context).receive(id, part));
  },
});

export const completeImport = action({
  name: "complete_import",
  summary: "Has the file read, once all its parts have arrived.",
  route: "POST W/imports/:import/complete",
  access: "editor",
  input: inImport,
  output: importShape,
  status: 202,
  run: async (input, context) => shown(await importsOf(context).complete(input.import)),
});

export const getImport = action({
  name: "get_import",
  summary: "Gives an import's status and progress.",
  route: "GET W/imports/:import",
  access: "viewer",
  input: inImport,
  output: importShape,
  run: async (input, context) => shown(await importsOf(context).get(input.import)),
});

export const listImports = action({
  name: "list_imports",
  summary: "Lists the last day's imports, newest first.",
  route: "GET W/imports",
  access: "viewer",
  input: z.object({}),
  output: listOf(importShape),
  run: async (_input, context) => ({ items: (await importsOf(context).list()).map(shown) }),
});

export const cancelImport = action({
  name: "cancel_import",
  summary: "Stops an import and deletes what it stored. The dataset stays as it was.",
  route: "DELETE W/imports/:import",
  access: "editor",
  input: inImport,
  output: importShape,
  run: async (input, context) => shown(await importsOf(context).cancel(input.import)),
});
