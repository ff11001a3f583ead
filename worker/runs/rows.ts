import type { Trace } from "../actions/runs/shapes.ts";
import { settingOf } from "../engine/job.ts";
import { encodeLines } from "../engine/bytes.ts";
import { sinkOf } from "../engine/output.ts";
import type { Job } from "../engine/plan.ts";
import {
  readAhead,
  readBlock,
  readPage,
  readPart,
  readTable,
  rowOf,
  rowsIn,
  type Part,
  type Store,
  type StoredRow,
} from "../engine/table.ts";
import { Tables } from "../engine/tables.ts";
import { trace, type Archive } from "../engine/trace.ts";
import { suggest } from "../fields/suggest.ts";
import { mergeSchemas, MIXED, TEXT, type Schema } from "../fields/types.ts";
import type { Row } from "../fields/values.ts";
import type { Table } from "../formats/contract.ts";
import { fromEnd } from "../pipeline/document.ts";
import { notFound, Refusal } from "../pipeline/refusal.ts";
import { Bucket } from "../storage/bucket.ts";
import { runsHolding } from "./locate.ts";
import { loadJob, runOwner, storeOf } from "./run-storage.ts";

const PAGE_CHARS = 8 * 2 ** 20;

export interface WhichRows {
  run: string;
  node: string;
  rows?: "output" | "dropped" | "failed";
  port?: string;
}

export interface RunRow {
  id: string;
  row: Row;
  reason?: string;
}

export interface RunRows {
  total: number;
  fields: Schema;
  complete: boolean;
  /** Fewer than `limit` where the rows are large. */
  page(offset: number, limit: number): Promise<RunRow[]>;
  /** All the rows in order, a few megabytes at a time. */
  batches(): AsyncIterable<RunRow[]>;
  /** The same as JSONL, which is not parsed on the way. Dropped and failed rows are `{row, reason}`. */
  table: Table;
}

function placeOf(job: Job, { node: id, rows = "output", port }: WhichRows): { end?: string; fields: Schema } {
  const node = job.nodes.find((each) => each.id === id);
  if (!node)
    throw new Refusal(
      404,
      "not_found",
      `The run has no node \`${id}\`. ${
        suggest(
          id,
          job.nodes.map((each) => each.id),
        ).hint
      }`,
    );
  const { inputs, outputs } = settingOf(job, id).schemas;
  const given = Object.values(inputs).map((schema) => schema ?? []);
  if (rows !== "output") return { fields: given.length > 0 ? given.reduce(mergeSchemas) : (outputs.out ?? []) };
  if (node.ports.length === 0) return { end: id, fields: given[0]! };
  port ??= node.ports[0]!;
  if (!node.ports.includes(port))
    throw new Refusal(404, "not_found", `\`${id}\` has no port \`${port}\`. ${suggest(port, node.ports).hint}`);
  if (job.stored.includes(fromEnd(id, port))) return { end: fromEnd(id, port), fields: outputs[port]! };
  const message = `The rows of \`${id}\` went straight on to the next node, and were not stored. To keep them, connect an \`output\` to it.`;
  throw new Refusal(409, "not_stored", message);
}

async function locate(env: Env, workspace: string, which: WhichRows) {
  const { run, node, rows = "output" } = which;
  const bucket = new Bucket(env, workspace);
  const runs = await runsHolding(env, workspace, run);
  // The state is read before the parts, so rows that are called complete are.
  const [job, { nodes }] = await Promise.all([loadJob(bucket, run), runs.get(run)]);
  const { end, fields } = placeOf(job, which);
  const tables = new Tables(job, (sink) => runs.parts(run, sink));
  const archive: Archive = {
    store: storeOf(bucket, runOwner(run)),
    tables,
    partsOf: (sink, step) => runs.parts(run, sink, step),
  };
  const parts = await (rows === "output" ? tables.leaving(end!) : tables.sink(sinkOf(node, rows)));
  return { job, archive, parts, fields, complete: nodes[node]?.state === "done" };
}

const runRowOf = (stored: StoredRow): RunRow => ({ id: stored.id, row: rowOf(stored), reason: stored.reason });

const rejectLine = ({ line, reason }: StoredRow): string => `{"row":${line},"reason":${JSON.stringify(reason)}}`;

const rejectsIn = async (store: Store, part: Part): Promise<Uint8Array> =>
  encodeLines((await readPart(store, part)).map(rejectLine));

/** The rows that a node of a run passed on, dropped or failed, as far as it has got. */
export async function openRows(env: Env, workspace: string, which: WhichRows): Promise<RunRows> {
  const { archive, parts, fields, complete } = await locate(env, workspace, which);
  const { store } = archive;
  const rejects = (which.rows ?? "output") !== "output";
  return {
    total: rowsIn(parts),
    fields,
    complete,
    page: async (offset, limit) => (await readPage(store, parts, offset, limit, PAGE_CHARS)).map(runRowOf),
    async *batches() {
      for await (const rows of readTable(store, parts)) yield rows.map(runRowOf);
    },
    table: {
      fields: rejects
        ? [
            // A row may have failed for not fitting its fields, or hold what was made of it so far.
            { name: "row", type: MIXED },
            { name: "reason", type: TEXT },
          ]
        : fields,
      blocks: () => readAhead(parts, (part) => (rejects ? rejectsIn : readBlock)(store, part)),
    },
  };
}

export async function traceRow(env: Env, workspace: string, which: WhichRows, offset: number): Promise<Trace> {
  const { job, archive, parts } = await locate(env, workspace, which);
  const [stored] = await readPage(archive.store, parts, offset, 1);
  if (!stored) throw notFound("row");
  return { ...runRowOf(stored), fate: which.rows ?? "output", ...(await trace(job, archive, which.node, stored)) };
}
