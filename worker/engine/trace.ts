import { parseJson, type Row } from "../fields/values.ts";
import type { Exchange } from "../models/contract.ts";
import { nodeOf } from "../pipeline/document.ts";
import { before, noteAt, notesOf, type Note, type Tag } from "./lineage.ts";
import { sinkOf } from "./output.ts";
import { nodeIn, type Job, type PlannedNode } from "./plan.ts";
import { readPage, readTable, rowOf, type Store, type Table } from "./table.ts";
import type { Tables } from "./tables.ts";

const MAX_SOURCES = 20;

interface Traced {
  id: string;
  notes: Note[];
}

export interface Lineage {
  sources: { node: string; dataset?: string; id: string; row: Row }[];
  steps: { node: string; op: string; id: string; exchanges: Exchange[] }[];
  truncated: boolean;
}

export interface Archive {
  store: Store;
  tables: Tables;
  /** What one step wrote to a sink. */
  partsOf(sink: string, step: { stage: number; step: number }): Promise<Table>;
}

/** The rows at a node's ports that one of its rows was made of. */
export function parentsOf(node: PlannedNode, { id, notes }: Traced): (Traced & { port: string })[] {
  if (id === `${node.id}:1`) return [];
  const note = noteAt(notes, node.id);
  const first = {
    port: note?.port ?? node.inputs[0]!.port,
    id: node.kind === "pass" ? id : before(id, node.id).id,
    notes,
  };
  return [first, ...(note?.others ?? [])];
}

async function exchangesOf(
  { store, partsOf }: Archive,
  node: PlannedNode,
  id: string,
  notes: Note[],
): Promise<Exchange[]> {
  const step = notes.find((note) => "stage" in note && note.stage === node.stage);
  if (node.kind !== "task" || !step || !("stage" in step)) return [];
  const found: Exchange[] = [];
  for await (const rows of readTable(store, await partsOf(sinkOf(node.id, "exchanges"), step))) {
    found.push(...rows.filter((row) => row.id === id).map(({ line }) => parseJson<Exchange>(line)));
  }
  return found;
}

/** Walks up from a row of a node to its source rows, by its id and trail alone. */
export async function trace(job: Job, archive: Archive, from: string, tag: Tag): Promise<Lineage> {
  const lineage: Lineage = { sources: [], steps: [], truncated: false };
  const seen = new Set<string>();
  const visit = async (node: PlannedNode, row: Traced): Promise<void> => {
    const { id: name, op, dataset } = node;
    if (seen.has(`${name} ${row.id}`)) return;
    if (lineage.sources.length >= MAX_SOURCES) return void (lineage.truncated = true);
    seen.add(`${name} ${row.id}`);
    if (node.inputs.length === 0) {
      const table = await (dataset === undefined
        ? archive.tables.leaving(name)
        : archive.tables.reaching({ node: name, port: "" }));
      const [source] = await readPage(archive.store, table, Number(row.id.slice(name.length + 1)) - 1, 1);
      if (source) lineage.sources.push({ node: name, dataset, id: row.id, row: rowOf(source) });
      return void lineage.steps.push({ node: name, op, id: row.id, exchanges: [] });
    }
    lineage.truncated ||= noteAt(row.notes, name)?.more ?? false;
    const parents = parentsOf(node, row);
    for (const { port, id, notes } of parents) {
      const { from: ends } = node.inputs.find((input) => input.port === port)!;
      const edge = ends.length > 1 ? before(id, name) : { id };
      await visit(nodeIn(job, nodeOf(ends[Number(edge.index ?? 0)]!)), { id: edge.id, notes });
    }
    const { id } = parents[0] ?? row;
    lineage.steps.push({ node: name, op, id, exchanges: await exchangesOf(archive, node, id, row.notes) });
  };
  await visit(nodeIn(job, from), { id: tag.id, notes: notesOf(tag.trail) });
  return lineage;
}
