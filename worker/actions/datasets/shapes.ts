import { z } from "zod";
import type { Value } from "../../fields/values.ts";
import type { Profile } from "../../formats/profile.ts";
import { FORMATS, settingsShape } from "../../formats/settings.ts";
import { MODES } from "../../storage/datasets/deliver.ts";
import { IMPORT_STATUSES } from "../../storage/datasets/import-job.ts";
import { authorShape, fieldTypeShape, nameShape, schemaShape } from "../shapes.ts";

export const inDataset = z.object({ name: nameShape });

export const inVersion = inDataset.extend({
  version: z.int().min(1).optional().describe("By default the current one."),
});

export const filenameShape = z.string().min(1).max(255).describe("The file's own name, whose ending tells its format.");

export const urlShape = z.string().max(4000).describe("A public https URL.");

export const addShape = z
  .boolean()
  .default(false)
  .describe("Adds the file to the dataset, in place of any of the same name, and keeps the others.");

export const modeShape = z.object({
  mode: z.enum(MODES).default("replace").describe("`upsert` replaces the rows that have the same `key`."),
  key: z.string().optional().describe("For `upsert`: the field that tells rows apart."),
});

export const datasetShape = z.object({
  id: z.string().describe("Of this version."),
  name: z.string(),
  version: z.number(),
  rows: z.number(),
  bytes: z.number().describe("Of its rows, as JSONL."),
  fields: schemaShape,
  files: z.number(),
  urls: z.number().describe("How many of its files came from a URL, and can be fetched anew."),
  change: z.string().describe("What made this version."),
  author: authorShape.nullable(),
  createdAt: z.number(),
  updatedAt: z.number(),
});

const notes = z.array(z.string()).describe("Choices made in reading the file, each with the setting that changes it.");

const failed = z
  .array(z.object({ name: z.string(), message: z.string() }))
  .default([])
  .describe("The files of a zip that could not be read.");

export const uploadedShape = datasetShape.extend({
  notes,
  failed,
});

export const datasetFileShape = z.object({
  id: z.string(),
  name: z.string(),
  format: z.enum(FORMATS).optional(),
  size: z.number(),
  rows: z.number(),
  settings: settingsShape,
  notes,
  failed,
  url: z.string().optional().describe("Without its query, which may hold a secret."),
  addedAt: z.number(),
});

export const importShape = z.object({
  id: z.string(),
  dataset: z.string(),
  filename: z.string(),
  status: z.enum(IMPORT_STATUSES),
  size: z.number().describe("For a URL, what has been downloaded so far."),
  partSize: z.number().describe("The size of every part but the last."),
  parts: z.number(),
  received: z.array(z.number()).describe("The parts that have arrived, counted from 1, until the import ends."),
  progress: z.number().describe("Of the reading, from 0 to 1."),
  rows: z.number(),
  notes,
  failed,
  error: z.object({ code: z.string(), message: z.string() }).optional(),
  author: authorShape,
  createdAt: z.number(),
});

const spreadShape = z.object({
  min: z.number(),
  max: z.number(),
  mean: z.number(),
  bins: z
    .array(z.object({ from: z.number(), to: z.number(), count: z.number() }))
    .describe("From `from` up to `to`; one value where they are equal."),
});

export const profileShape: z.ZodType<Profile> = z.object({
  rows: z.number(),
  rowsSeen: z.number().describe("The rows that the counts are of: all, or an even sample where there are many."),
  fields: z.array(
    z.object({
      path: z.string(),
      type: fieldTypeShape,
      nulls: z.number(),
      distinct: z
        .number()
        .optional()
        .describe("Left out where there are too many to count. The counts in `common` are then least counts."),
      common: z.array(z.object({ value: z.custom<Value>(), count: z.number() })),
      numbers: spreadShape.optional(),
      lengths: spreadShape.optional().describe("Characters of text, items of a list, or bytes of a file."),
    }),
  ),
});
