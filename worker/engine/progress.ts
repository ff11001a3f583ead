import { nodeOf, outputPort, fromEnd } from "../pipeline/document.ts";
import { Counts, countOut, rowsOut, type Counted } from "./counts.ts";
import { sourceRows } from "./max-rows.ts";
import { nodeIn, type Job, type PlannedNode } from "./plan.ts";

export interface RowCounts {
  in: number;
  out: number;
  dropped: number;
  failed: number;
}

export interface NodeProgress extends RowCounts {
  op: string;
  state: "waiting" | "running" | "done";
  stored: string[];
  ports?: Record<string, number>;
  expected?: number;
  finished?: number;
  secondsLeft?: number;
}

export interface Progress {
  nodes: Record<string, NodeProgress>;
  rows: RowCounts;
  progress: number;
  secondsLeft?: number;
}

/** When the work of the current stage was first seen, and the counts at that time. */
export interface Pace {
  seconds: number;
  before: Counted;
}

/** How much longer than any other a stage of model calls is taken to last. */
const CALLS_WEIGHT = 50;

const sum = (amounts: number[]): number => amounts.reduce((total, amount) => total + amount, 0);

const edgesOf = (node: PlannedNode): string[] => node.inputs.flatMap(({ from }) => from);

/** Adds the counts of the nodes that do no work of their own. */
export function allCounts(job: Job, counted: Counted): Counts {
  const counts = new Counts().add(counted);
  for (const node of job.nodes.filter(({ stage }) => stage === undefined)) {
    const own = counts.of(node.id);
    const arriving = edgesOf(node).map((end) => counts.of(nodeOf(end)).ports.get(outputPort(end)) ?? 0);
    own.in = own.done = node.dataset === undefined ? sum(arriving) : sourceRows(job, node.dataset);
    countOut(own, "out", own.in);
  }
  return counts;
}

/** How many rows each node of the current stage will get, if those to come fare as those so far did. */
function expectedRows(job: Job, stage: number, counts: Counts): Map<string, number> {
  const expected = new Map<string, number>();
  for (const node of job.nodes.filter((each) => each.stage === stage)) {
    const arriving = (node.inputs[0]?.from ?? []).map((end) => {
      const { done, ports } = counts.of(nodeOf(end));
      const [passed, all] = [ports.get(outputPort(end)) ?? 0, expected.get(nodeOf(end))];
      return all === undefined ? passed : done > 0 ? (all * passed) / done : all;
    });
    expected.set(node.id, node.dataset === undefined ? sum(arriving) : sourceRows(job, node.dataset));
  }
  return expected;
}

/** With `pace`, the run is under way. */
export function progressOf(job: Job, stagesDone: number, counted: Counted, pace?: Pace): Progress {
  const counts = allCounts(job, counted);
  const stage = job.stages[stagesDone];
  const expected = stage && stage.work !== "whole" ? expectedRows(job, stagesDone, counts) : new Map<string, number>();
  const before = new Counts().add(pace?.before ?? []);
  const secondsFor = (ids: string[]): number | undefined => {
    const gained = sum(ids.map((id) => counts.of(id).done - before.of(id).done));
    const left = sum(ids.map((id) => expected.get(id)! - counts.of(id).done));
    return pace && gained > 0 ? Math.ceil((Math.max(left, 0) * pace.seconds) / gained) : undefined;
  };
  // Model nodes share their endpoint, so a later one speeds up as an earlier one ends: they are timed together.
  const tasks = [...expected.keys()].filter((id) => nodeIn(job, id).kind === "task");
  const pacers = tasks.length > 0 ? tasks : [...expected.keys()];
  const secondsLeft = secondsFor(pacers);
  const share = sum(pacers.map((id) => counts.of(id).done)) / Math.max(1, sum(pacers.map((id) => expected.get(id)!)));
  const weights = job.stages.map(({ work }) => (work === "calls" || work === "files" ? CALLS_WEIGHT : 1));
  const progress = stage ? (sum(weights.slice(0, stagesDone)) + share * weights[stagesDone]!) / sum(weights) : 1;

  const nodes = job.nodes.map(({ id, op, ports, doneAfter, stage: own }): [string, NodeProgress] => {
    const { in: given, dropped, failed } = counts.of(id);
    const busy = pace && (own === stagesDone || given > 0);
    const timed = pace &&
      expected.has(id) && {
        expected: Math.round(expected.get(id)!),
        finished: counts.of(id).done,
        secondsLeft: secondsLeft && Math.min(secondsFor([id]) ?? Infinity, secondsLeft),
      };
    const stored = ports.length === 0 ? ["out"] : ports.filter((port) => job.stored.includes(fromEnd(id, port)));
    const state = doneAfter < stagesDone ? "done" : busy ? "running" : "waiting";
    const dealt = ports.length > 1 && {
      ports: Object.fromEntries(ports.map((port) => [port, counts.of(id).ports.get(port) ?? 0])),
    };
    return [id, { op, state, in: given, out: rowsOut(counts.of(id)), dropped, failed, stored, ...dealt, ...timed }];
  });
  const total = (name: keyof RowCounts, test = (_node: PlannedNode) => true) =>
    sum(nodes.flatMap(([, node], at) => (test(job.nodes[at]!) ? [node[name]] : [])));
  const rows = {
    in: total("in", ({ inputs }) => inputs.length === 0),
    out: total("out", ({ ports }) => ports.length === 0),
    dropped: total("dropped"),
    failed: total("failed"),
  };
  return { nodes: Object.fromEntries(nodes), rows, progress, secondsLeft };
}
