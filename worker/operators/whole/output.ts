import { z } from "zod";
import { operator } from "../../pipeline/operator.ts";
import { advanced, field } from "../../pipeline/params.ts";

const params = {
  dataset: advanced(
    z
      .string()
      .regex(/^[\p{L}\p{N}_](?:[\p{L}\p{M}\p{N}_. -]{0,98}[\p{L}\p{M}\p{N}_])?$/u, "This is not a dataset's name")
      .optional()
      .describe("Also writes the rows to this dataset, which is made if need be, when a run with no `limit` ends."),
  ),
  mode: advanced(
    z
      .enum(["append", "upsert", "replace"])
      .default("append")
      .describe("How the rows go into `dataset`. `upsert` replaces the rows that have the same `key`."),
  ),
  key: advanced(field("For `upsert`: the field that tells rows apart.").optional()),
};

export type OutputParams = z.output<z.ZodObject<typeof params>>;

export const output = operator({
  name: "output",
  family: "io",
  summary: "Ends a branch: its rows are the result. Can also write them to a dataset.",
  details: "Its rows hold your fields and nothing else.",
  params,
  outputs: () => [],
  schema({ dataset, mode, key }, shaping) {
    if (dataset && mode === "upsert" && !key) shaping.unfinished("key", "Set `key`, by which `upsert` matches rows.");
    return shaping.input;
  },
  example: { params: {}, input: [{ text: "Done" }], output: [{ text: "Done" }] },
  logic: () => ({ kind: "pass" }),
});
