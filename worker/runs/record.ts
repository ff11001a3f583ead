import type { Run, RunSummary } from "../actions/runs/shapes.ts";
import type { Progress } from "../engine/progress.ts";
import type { AccountUsage, Tally } from "../models/contract.ts";

/** A run as its pipeline's object keeps it. */
export interface RunRecord {
  run: Run;
  /** Counts its changes, since copies of it may arrive out of order. */
  revision: number;
  /** Numbers its Workflow instances. Only the last may write. */
  generation: number;
  stagesDone: number;
  /** It has a node that may call a model. */
  spends: boolean;
  bypassCache?: boolean;
  /** The run that the line of retries began with. */
  first: string;
  /** How many instances in a row have gone silent without finishing a step. */
  stalls: number;
  /** Since when it has been waiting for a Message Batch, or has been stopped. */
  idleSince?: number;
  /** It has no instance, and gets one at this time. */
  wakeAt?: number;
}

/** Names a Workflow instance to the run's record. */
export interface Instance {
  run: string;
  generation: number;
}

export interface Report extends Progress {
  stagesDone: number;
  bytes: number;
}

/** How an instance ended. `again` asks for another at once, and `waiting` for one later. */
export type Ending =
  { status: "done" | "again" } | { status: "waiting" | "paused" | "failed"; reason: NonNullable<Run["reason"]> };

export const isLive = ({ status }: Pick<Run, "status">): boolean => status === "queued" || status === "running";

export const summaryOf = ({ nodes: _, secondsLeft: __, ...summary }: Run): RunSummary => summary;

const shown = ({ calls, cachedCalls, inputTokens, outputTokens, cost }: Tally) => ({
  calls,
  cachedCalls,
  inputTokens,
  outputTokens,
  cost,
});

export const NO_USAGE = { calls: 0, cachedCalls: 0, inputTokens: 0, outputTokens: 0, cost: 0 };

/** Adds the spend, in all and at each node, to a run or a preview. */
export function withUsage<Node>(nodes: (readonly [string, Node])[], usage: AccountUsage) {
  const byNode = new Map(Object.entries(usage.nodes).map(([id, tally]) => [id, shown(tally)]));
  return {
    usage: shown(usage),
    nodes: Object.fromEntries(nodes.map(([id, node]) => [id, { ...node, usage: byNode.get(id) }])),
  };
}

export function applyReport(
  record: RunRecord,
  { stagesDone, nodes, rows, bytes, progress, secondsLeft }: Report,
): void {
  const { run } = record;
  record.stagesDone = stagesDone;
  const merged = Object.entries(nodes).map(([id, node]) => [id, { ...node, usage: run.nodes[id]?.usage }] as const);
  run.progress = Math.max(run.progress, progress);
  Object.assign(run, { rows, bytes, secondsLeft, nodes: Object.fromEntries(merged) });
}
