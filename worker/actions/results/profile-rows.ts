import type { Row } from "../../fields/values.ts";
import { profile } from "../../formats/profile.ts";
import { openRows, type RunRows } from "../../runs/rows.ts";
import { action } from "../action.ts";
import { profileShape } from "../datasets/shapes.ts";
import { rowsOfNode } from "../runs/inputs.ts";

const MOST_ROWS = 50_000;
const [PAGES, PAGE_ROWS] = [20, 1000];

/** All the rows, or where there are many, pages at even distances. */
async function* sample(rows: RunRows): AsyncIterable<Row[]> {
  async function* pages() {
    for (let page = 0; page < PAGES; page++) yield rows.page(Math.floor((page * rows.total) / PAGES), PAGE_ROWS);
  }
  for await (const items of rows.total <= MOST_ROWS ? rows.batches() : pages()) yield items.map(({ row }) => row);
}

export const getRunProfile = action({
  name: "get_run_profile",
  summary: "Describes each field of a node's rows, with histograms of scores and lengths.",
  route: "GET W/runs/:run/nodes/:node/profile",
  access: "viewer",
  input: rowsOfNode,
  output: profileShape,
  async run(which, { env, workspace }) {
    const rows = await openRows(env, workspace, which);
    return profile(rows.fields, rows.total, sample(rows));
  },
});
