import { z } from "zod";
import { listDatasets } from "../actions/datasets/datasets.ts";
import { fetchDataset } from "../actions/datasets/files.ts";
import { writeDatasetRows } from "../actions/datasets/rows.ts";
import { createUploadLink } from "../actions/datasets/upload-link.ts";
import { perform } from "../actions/perform.ts";
import { rowShape } from "../actions/shapes.ts";
import { Refusal } from "../pipeline/refusal.ts";
import { datasetLine } from "./get-rows.ts";
import { lines } from "./text/data.ts";
import { tool } from "./tool.ts";

export const addDataset = tool({
  name: "add_dataset",
  title: "Add a dataset",
  description:
    "Makes a dataset from `rows` or from the file at an https `url`. With neither, returns a link at which the user uploads files.",
  effect: "replace",
  input: z.object({
    name: z.string(),
    rows: z.array(rowShape).optional(),
    url: z.string().optional(),
    mode: z.enum(["append", "replace"]).optional().describe("Needed if the name is taken."),
  }),
  async run({ name, rows, url, mode }, context) {
    if (rows && url) throw new Refusal(422, "bad_input", "Give `rows` or `url`, not both.");
    if (!mode && (await perform(listDatasets, {}, context)).items.some((each) => each.name === name)) {
      throw new Refusal(409, "taken", `There is already a dataset \`${name}\`. Choose another name, or set \`mode\`.`);
    }
    if (rows) return datasetLine(await perform(writeDatasetRows, { name, rows, mode }, context));
    const add = mode === "append";
    if (url) {
      const fetched = await perform(fetchDataset, { name, url, add }, context);
      return lines(datasetLine(fetched), ...fetched.notes);
    }
    const link = await perform(createUploadLink, { name, add }, context);
    return `Give the user this link, which lasts an hour: ${link.url}\nA program can also PUT a file to it, with ?filename=NAME. Then get_rows shows the dataset.`;
  },
});
