import { z } from "zod";
import { openRows, traceRow } from "../../runs/rows.ts";
import { Bucket } from "../../storage/bucket.ts";
import { download, downloadShape } from "../../storage/datasets/download.ts";
import { action } from "../action.ts";
import { rowsOfNode } from "./inputs.ts";
import { pageShape, traceShape } from "./shapes.ts";

export const getRunRows = action({
  name: "get_run_rows",
  summary: "A page of the rows that a node of a run passed on, dropped or failed.",
  route: "GET W/runs/:run/nodes/:node/rows",
  access: "viewer",
  input: rowsOfNode.extend({ offset: z.int().min(0).default(0), limit: z.int().min(1).max(1000).default(50) }),
  output: pageShape,
  async run({ offset, limit, ...which }, { env, workspace }) {
    const { page, total, fields, complete } = await openRows(env, workspace, which);
    return { items: await page(offset, limit), total, offset, fields, complete };
  },
});

export const traceRunRow = action({
  name: "trace_run_row",
  summary: "The source rows, prompts and replies that made one row.",
  route: "GET W/runs/:run/nodes/:node/trace",
  access: "viewer",
  input: rowsOfNode.extend({ offset: z.int().min(0).describe("The row's place among the node's rows, from 0.") }),
  output: traceShape,
  run: ({ offset, ...which }, { env, workspace }) => traceRow(env, workspace, which, offset),
});

export const downloadRunRows = action({
  name: "download_run_rows",
  summary:
    "A node's rows as a file. Dropped and failed rows come as `{row, reason}`. Those of an unfinished node have `Sluice-Complete: false`.",
  route: "GET W/runs/:run/nodes/:node/download",
  access: "viewer",
  input: rowsOfNode.extend(downloadShape.shape),
  output: "application/octet-stream",
  async run({ format, verbatim, ...which }, { env, workspace }) {
    const { table, complete } = await openRows(env, workspace, which);
    const name = [which.node, which.port, which.rows !== "output" && which.rows, !complete && "incomplete"];
    const response = await download(new Bucket(env, workspace), name.filter(Boolean).join("-"), table, {
      format,
      verbatim,
    });
    response.headers.set("Sluice-Complete", String(complete));
    return response;
  },
});
