import { parseJson } from "../fields/values.ts";
import type { Exchange } from "../models/contract.ts";
import { fromEnd, inputPort, nodeOf, type PipelineNode } from "../pipeline/document.ts";
import { rowsOut } from "./counts.ts";
import type { Ledger } from "./ledger.ts";
import { notesOf } from "./lineage.ts";
import { sinkOf } from "./output.ts";
import { below, isWhole, type Job } from "./plan.ts";
import type { PreviewRequest } from "./preview.ts";
import { allCounts } from "./progress.ts";
import { readPage, rowOf, type Store, type StoredRow, type Table } from "./table.ts";
import type { Tables } from "./tables.ts";
import { parentsOf } from "./trace.ts";

/** Why a node did not run. */
export interface Stop {
  state: "failed" | "blocked" | "skipped";
  message: string;
}

interface Ran {
  job: Job;
  store: Store;
  ledger: Ledger;
  tables: Tables;
}

/** The text of one list of rows in the reply, and of all of them. */
const LIST_CHARS = 2 ** 20;
const REPLY_CHARS = 8 * 2 ** 20;

const itemOf = (stored: StoredRow) => ({ id: stored.id, row: rowOf(stored), reason: stored.reason });

async function atPorts<T>(ports: string[], list: (port: string) => Promise<T[]>): Promise<(T & { port: string })[]> {
  return (await Promise.all(ports.map(async (port) => (await list(port)).map((item) => ({ ...item, port }))))).flat();
}

/** What each node of a preview was given, and made of it. */
export async function showNodes(
  request: PreviewRequest,
  { job, store, ledger, tables }: Ran,
  stops: Map<string, Stop>,
) {
  const { pipeline, checked, listed, show } = request;
  const counts = allCounts(job, ledger.counts());
  const sampled = below(job.nodes, (node) => isWhole(node) && node.op !== "assert");
  const halts = ledger.results().flatMap(({ halt }) => halt ?? []);
  const room = Math.min(LIST_CHARS, REPLY_CHARS / (2 * (listed ?? pipeline.nodes).length));

  const showNode = async ({ id, op }: PipelineNode) => {
    const node = job.nodes.find((each) => each.id === id);
    const { inputs = {}, outputs = {} } = checked.schemas[id] ?? {};
    const read = async (table: Table | Promise<Table>) =>
      listed?.includes(id) === false ? [] : readPage(store, await table, 0, show, room);
    const linked = async (table: Table | Promise<Table>) =>
      (await read(table)).map((stored) => ({
        ...itemOf(stored),
        parents: node?.inputs.length
          ? parentsOf(node, { id: stored.id, notes: notesOf(stored.trail) }).map((parent) => parent.id)
          : [],
      }));
    const reaching = async (port: string) => {
      if (node) return tables.reaching({ node: id, port });
      const edges = pipeline.edges.filter(
        ({ from, to }) => nodeOf(to) === id && inputPort(to) === port && !stops.has(nodeOf(from)),
      );
      return (await Promise.all(edges.map(({ from }) => tables.leaving(from)))).flat();
    };
    const { in: given, dropped, failed, pending } = counts.of(id);
    const [inputFields] = Object.values(inputs);
    const ports = !node ? [] : node.ports.length > 0 ? node.ports : ["out"];
    return {
      op,
      ...(stops.get(id) ?? {
        state: "done" as const,
        message: pending > 0 ? (halts.find((halt) => halt.node === id) ?? halts[0])?.message : undefined,
      }),
      in: given,
      out: rowsOut(counts.of(id)),
      dropped,
      failed,
      pending,
      fromSample: sampled.has(id),
      notChecked: node?.needsTotal ?? false,
      before: await atPorts(Object.keys(inputs), async (port) => (await read(reaching(port))).map(itemOf)),
      after: await atPorts(ports, (port) => linked(tables.leaving(fromEnd(id, port)))),
      droppedRows: await linked(tables.sink(sinkOf(id, "dropped"))),
      failedRows: await linked(tables.sink(sinkOf(id, "failed"))),
      exchanges: (await read(tables.sink(sinkOf(id, "exchanges")))).map((stored) => ({
        row: stored.id,
        exchange: parseJson<Exchange>(stored.line),
      })),
      inputFields: inputFields ?? [],
      fields: Object.fromEntries(
        Object.entries(node?.ports.length === 0 ? { out: inputFields } : outputs).map(([port, fields]) => [
          port,
          fields ?? [],
        ]),
      ),
    };
  };
  return Promise.all(pipeline.nodes.map(async (node) => [node.id, await showNode(node)] as const));
}
