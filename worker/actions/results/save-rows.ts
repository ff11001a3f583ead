import { z } from "zod";
import { authorOf } from "../../auth/caller.ts";
import type { Batch } from "../../formats/contract.ts";
import { workspaceOf } from "../../objects/stubs.ts";
import { Refusal } from "../../pipeline/refusal.ts";
import { openRows } from "../../runs/rows.ts";
import { deliver } from "../../storage/datasets/deliver.ts";
import { action } from "../action.ts";
import { datasetShape, modeShape } from "../datasets/shapes.ts";
import { rowsOfNode } from "../runs/inputs.ts";
import { nameShape } from "../shapes.ts";
import { reviewsOf } from "./reviews.ts";

export const saveRunRows = action({
  name: "save_run_rows",
  summary: "Saves a node's rows as a dataset, with corrections made and rejected rows left out.",
  route: "POST W/runs/:run/nodes/:node/dataset",
  access: "editor",
  input: rowsOfNode.extend({
    name: nameShape,
    mode: modeShape.shape.mode
      .unwrap()
      .optional()
      .describe("Needed if the dataset exists. `upsert` replaces the rows that have the same `key`."),
    key: modeShape.shape.key,
    keep: z
      .enum(["unrejected", "accepted", "original"])
      .default("unrejected")
      .describe("`accepted` keeps only accepted and corrected rows. `original` ignores the reviews."),
    incomplete: z.boolean().optional().describe("Saves the finished rows of a run that has not ended, or was stopped."),
  }),
  output: datasetShape,
  audit: ({ run, node, name }) => `${node} of ${run} as ${name}`,
  async run({ name, mode, key, keep, incomplete, ...which }, context) {
    const { env, workspace, caller } = context;
    const { datasets } = workspaceOf(env, workspace);
    const rows = await openRows(env, workspace, which);
    if (!rows.complete && !incomplete) {
      throw new Refusal(
        409,
        "incomplete",
        "The run has not made all of these rows. Set `incomplete` to save those that it has.",
      );
    }
    if (!mode && (await datasets.catalog()).some((dataset) => dataset.name === name)) {
      throw new Refusal(
        409,
        "exists",
        `There is already a dataset \`${name}\`. Choose another name, or a \`mode\`: replace, append or upsert.`,
      );
    }
    const reviews = await reviewsOf(context, which.run);
    const place = { run: which.run, node: which.node };
    const reviewed = keep !== "original" && Object.values(await reviews.tally(place)).some(Boolean);

    async function* batches(): AsyncIterable<Batch> {
      for await (const items of rows.batches()) {
        const found = new Map(
          (reviewed
            ? await reviews.list(
                place,
                items.map(({ id }) => id),
              )
            : []
          ).map((review) => [review.id, review]),
        );
        const wanted = ({ id }: { id: string }) =>
          found.get(id)?.verdict !== "rejected" && (keep !== "accepted" || found.has(id));
        yield { rows: items.filter(wanted).map(({ id, row }) => found.get(id)?.row ?? row) };
      }
    }
    const from = `${which.node} of ${which.run}`;
    await deliver(env, workspace, {
      dataset: name,
      mode: mode ?? "append",
      key,
      batches,
      fields: rows.fields,
      from,
      author: authorOf(caller),
    });
    return datasets.get(name);
  },
});
