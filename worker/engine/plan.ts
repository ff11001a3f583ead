import { fromEnd, inOrder, inputPort, nodeOf, type Params, type Pipeline } from "../pipeline/document.ts";
import type { Logic } from "../pipeline/logic.ts";
import { inputsOf, type Registry } from "../pipeline/operator.ts";
import type { Checked, NodeSchemas } from "../pipeline/protocol.ts";
import type { Manifest } from "../storage/manifest.ts";

/** What planning needs to know of a node's logic. */
export interface Traits {
  kind: Logic["kind"];
  dataset?: string;
  maxRows?: number;
  /** The port that `maxRows` is about, if not the first. */
  sidePort?: string;
  atOnce?: number;
  needsTotal?: boolean;
}

export interface PlannedNode extends Traits {
  id: string;
  op: string;
  /** Its connected input ports, in the operator's order, each with the ends of its edges. */
  inputs: { port: string; from: string[] }[];
  ports: string[];
  /** The stage that makes its rows. A dataset, a union or an output needs none. */
  stage?: number;
  /** The stage whose end completes it; -1 if it is complete from the start. */
  doneAfter: number;
}

export interface Inlet {
  node: string;
  port: string;
}

/** Pushes the rows at one inlet through fused row-wise nodes (R5), and gathers keys for the barriers below them. */
export interface RowStage {
  work: "rules" | "calls" | "files" | "lookup";
  reads: Inlet;
  /** Fed by `reads`, or by one another. */
  nodes: string[];
  collects: Inlet[];
}

export type Stage = RowStage | { work: "whole"; node: string };

/** Stages run one after another, and nodes are listed after those that feed them. */
export interface Plan {
  nodes: PlannedNode[];
  stages: Stage[];
  /** The output ports, named as in an edge, whose rows can be read back. */
  stored: string[];
}

/** All that a run is pinned to (R1). */
export interface Job extends Plan {
  settings: [node: string, { params: Params; schemas: NodeSchemas }][];
  datasets: [name: string, Manifest][];
  limit?: number;
  sample: boolean;
}

const ROW_WISE: Logic["kind"][] = ["rule", "task", "lookup"];
/** These are given keys or rows by the stage above them. */
const COLLECTING: Logic["kind"][] = ["distinct", "similar", "sort", "group", "fold", "join"];
/** These get their rows that way, and never read them back. */
const SPILLING: Logic["kind"][] = ["sort", "group", "fold", "join"];

export const isWhole = ({ kind }: Traits): boolean => ![...ROW_WISE, "dataset", "source", "pass"].includes(kind);

export const nodeIn = (plan: Pick<Plan, "nodes">, id: string): PlannedNode =>
  plan.nodes.find((node) => node.id === id)!;

export const feeders = (node: PlannedNode): string[] => node.inputs.flatMap(({ from }) => from.map(nodeOf));

/** The ids of the nodes that pass the test, and of all below them. */
export function below(nodes: PlannedNode[], test: (node: PlannedNode) => boolean): Set<string> {
  const found = new Set<string>();
  for (const node of nodes) if (test(node) || feeders(node).some((id) => found.has(id))) found.add(node.id);
  return found;
}

export function wire(pipeline: Pipeline, operators: Registry, { schemas }: Checked, traits: Map<string, Traits>) {
  const incoming = Map.groupBy(pipeline.edges, (edge) => nodeOf(edge.to));
  return inOrder(pipeline).map(({ id, op }): PlannedNode => {
    const edges = incoming.get(id) ?? [];
    const inputs = inputsOf(operators.get(op)!)
      .map((port) => ({ port, from: edges.filter(({ to }) => inputPort(to) === port).map(({ from }) => from) }))
      .filter(({ from }) => from.length > 0);
    return { id, op, ...traits.get(id)!, inputs, ports: Object.keys(schemas[id]!.outputs), doneAfter: -1 };
  });
}

/**
 * Rules before a model call get a stage of their own, so that the calls can be counted before they are made, and
 * all that needs no model goes first, so that what fails there has cost nothing.
 */
export function planStages(wired: PlannedNode[], storeAll: boolean): Plan {
  const paid = below(wired, ({ kind }) => kind === "task");
  const nodes = wired.toSorted((a, b) => Number(paid.has(a.id)) - Number(paid.has(b.id)));
  const stages: Stage[] = [];
  const stored = new Set<string>();
  const consumed = new Set(nodes.flatMap(({ inputs }) => inputs.flatMap(({ from }) => from)));
  const makers = new Map<string, RowStage>();
  const readers = new Map<string, RowStage>();

  const stageFor = (work: RowStage["work"], reads: Inlet, from: string[]): RowStage => {
    const maker = makers.get(from.join());
    if (maker && (work === "rules" || (work === "calls" && maker.work === "calls"))) return maker;
    for (const end of from) stored.add(end);
    const shared =
      from.length === 1 && (work === "rules" || work === "calls")
        ? `${work} ${from.join()}`
        : `${reads.node}>${reads.port}`;
    if (!readers.has(shared)) stages.push(readers.set(shared, { work, reads, nodes: [], collects: [] }).get(shared)!);
    return readers.get(shared)!;
  };

  for (const node of nodes) {
    const { id, kind, inputs } = node;
    const ends = node.ports.map((port) => fromEnd(id, port));
    const rowWise = ROW_WISE.includes(kind);
    const readBack = rowWise ? inputs.slice(1) : SPILLING.includes(kind) ? [] : inputs;
    for (const end of readBack.flatMap(({ from }) => from)) stored.add(end);
    for (const end of ends) if (storeAll || !rowWise || !consumed.has(end)) stored.add(end);
    if (rowWise) {
      const work = kind === "task" ? (node.atOnce ? "files" : "calls") : kind === "rule" ? "rules" : "lookup";
      const stage = stageFor(work, { node: id, port: inputs[0]?.port ?? "" }, inputs[0]?.from ?? []);
      stage.nodes.push(id);
      node.stage = stages.indexOf(stage);
      for (const end of ends) makers.set(end, stage);
    } else if (kind !== "dataset" && kind !== "pass") {
      for (const { port, from } of COLLECTING.includes(kind) ? inputs : []) {
        stageFor("rules", { node: id, port }, from).collects.push({ node: id, port });
      }
      node.stage = stages.push({ work: "whole", node: id }) - 1;
    }
    node.doneAfter = node.stage ?? Math.max(-1, ...feeders(node).map((feeder) => nodeIn({ nodes }, feeder).doneAfter));
  }
  return { nodes, stages, stored: [...stored] };
}
