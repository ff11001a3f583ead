import type { Models } from "../models/contract.ts";
import { findRoute, nodeOf, type Pipeline } from "../pipeline/document.ts";
import { describeProblem } from "../pipeline/problems.ts";
import type { Checked } from "../pipeline/protocol.ts";
import { memoryStore, NO_ROOM, runInMemory } from "./in-memory.ts";
import { logicOf, makeJob, manifestOf, NodeFailure, type Workshop } from "./job.ts";
import type { Job } from "./plan.ts";
import { showNodes, type Stop } from "./preview-nodes.ts";
import { rowsIn, type Store } from "./table.ts";
import type { Tables } from "./tables.ts";

export interface PreviewRequest extends Workshop {
  pipeline: Pipeline;
  checked: Checked;
  datasets: Job["datasets"];
  /** Where the datasets are. */
  source: Pick<Store, "read">;
  /** Without them, the nodes that need a model are skipped. */
  models?: Models;
  rows: number;
  show: number;
  /** The nodes whose rows are listed. By default all. */
  listed?: string[];
}

const MAX_BYTES = 32 * 2 ** 20;

const NO_MODELS: Models = {
  forRow: () => {
    const refuse = () => Promise.reject(new Error("Model calls are turned off."));
    return { ask: refuse, embed: refuse };
  },
};

/** A source that makes its own rows is counted, up to a point. */
const MAX_COUNTED = 1_000_000;

async function sourcesOf(job: Job, tables: Tables, workshop: Workshop) {
  const sources = job.nodes
    .filter(({ inputs }) => inputs.length === 0)
    .map(async ({ id, dataset }) => {
      const read = rowsIn(await tables.leaving(id));
      const logic = dataset === undefined && read === job.limit ? await logicOf(job, id, workshop) : undefined;
      const made =
        logic?.kind === "source"
          ? Iterator.from(logic.rows())
              .take(MAX_COUNTED)
              .reduce((rows) => rows + 1, 0)
          : read;
      return [id, { read, total: manifestOf(job, dataset)?.rows ?? made }] as const;
    });
  return Object.fromEntries(await Promise.all(sources));
}

/** Fewer rows than were asked for, where they are so large that a copy at each node would not fit. */
function rowsThatFit({ rows, datasets, pipeline }: PreviewRequest): number {
  const rowBytes = Math.max(1, ...datasets.map(([, manifest]) => manifest.bytes / Math.max(manifest.rows, 1)));
  return Math.max(1, Math.min(rows, Math.floor(MAX_BYTES / 2 / (rowBytes * pipeline.nodes.length))));
}

/** Runs as much of a pipeline as can run, on the first rows of each source (R10). */
export async function preview(request: PreviewRequest) {
  const { pipeline, checked, datasets, models } = request;
  let limit = rowsThatFit(request);
  const stops = new Map<string, Stop>();
  const stop = (node: string, own: Stop) => {
    const others: Stop =
      own.state === "skipped"
        ? { state: "skipped", message: `It follows \`${node}\`, which needs model calls.` }
        : { state: "blocked", message: `It waits for \`${node}\` to be mended.` };
    for (const { id } of pipeline.nodes)
      if (!stops.has(id) && findRoute(pipeline.edges, node, id)) stops.set(id, others);
    stops.set(node, own);
  };
  const problems = checked.problems.filter(
    ({ code, node }) => code !== "dead_end" && pipeline.nodes.some(({ id }) => id === node),
  );
  for (const { node, ...problem } of problems.toReversed())
    stop(node!, { state: "blocked", message: describeProblem(problem) });
  for (const { id, params } of models ? [] : pipeline.nodes) {
    if (params.model && !stops.has(id))
      stop(id, { state: "skipped", message: "It needs model calls, which are turned off." });
  }

  let failure: NodeFailure | undefined;
  for (;;) {
    const nodes = pipeline.nodes.filter(({ id }) => !stops.has(id));
    const edges = pipeline.edges.filter(({ to }) => !stops.has(nodeOf(to)));
    const store = memoryStore(request.source, MAX_BYTES);
    try {
      const job = await makeJob({ ...pipeline, nodes, edges }, checked, { datasets, limit, sample: true }, request);
      const ran = await runInMemory(job, { ...request, store, models: models ?? NO_MODELS });
      return {
        problems,
        failure,
        sources: await sourcesOf(job, ran.tables, request),
        nodes: await showNodes(request, { job, store, ...ran }, stops),
      };
    } catch (error) {
      // What does not depend on the failed node is still worth seeing, and its model calls are cached by now.
      if (!(error instanceof NodeFailure)) throw error;
      if (error.message === NO_ROOM && limit > 1) {
        limit = Math.ceil(limit / 4);
        continue;
      }
      failure ??= error;
      stop(error.node, { state: "failed", message: error.message });
    }
  }
}
