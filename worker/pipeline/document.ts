import type { Value } from "../fields/values.ts";

export interface Position {
  x: number;
  y: number;
}

export type Params = Record<string, Value>;

export interface PipelineNode {
  id: string;
  op: string;
  /** Only what the author set; defaults are filled in when the node is checked or run. */
  params: Params;
  /** What the node is for, in the author's words. */
  label?: string;
  position?: Position;
}

/** Each end is `node` for the ports named `in` and `out`, and `node.port` for any other. */
export interface Edge {
  from: string;
  to: string;
}

export interface Pipeline {
  name: string;
  nodes: PipelineNode[];
  edges: Edge[];
}

export const nodeOf = (end: string): string => end.split(".", 1)[0] ?? end;

const portOf = (end: string): string | undefined => (end.includes(".") ? end.slice(end.indexOf(".") + 1) : undefined);

export const outputPort = (end: string): string => portOf(end) ?? "out";
export const inputPort = (end: string): string => portOf(end) ?? "in";

export const fromEnd = (node: string, port: string): string => (port === "out" ? node : `${node}.${port}`);
export const toEnd = (node: string, port: string): string => (port === "in" ? node : `${node}.${port}`);

export const sameEdge = (a: Edge, b: Edge): boolean => a.from === b.from && a.to === b.to;

/** The nodes with every one after those that feed it. The pipeline must have no cycle. */
export function inOrder({ nodes, edges }: Pick<Pipeline, "nodes" | "edges">): PipelineNode[] {
  const waiting = new Map(nodes.map((node) => [node.id, node]));
  const incoming = Map.groupBy(edges, (edge) => nodeOf(edge.to));
  const ordered: PipelineNode[] = [];
  const visit = (id: string): void => {
    const node = waiting.get(id);
    if (!node) return;
    waiting.delete(id);
    for (const edge of incoming.get(id) ?? []) visit(nodeOf(edge.from));
    ordered.push(node);
  };
  for (const { id } of nodes) visit(id);
  return ordered;
}

/** The chain of node ids along edges from one node to another, if there is one. */
export function findRoute(edges: Edge[], from: string, to: string): string[] | undefined {
  const outgoing = Map.groupBy(edges, (edge) => nodeOf(edge.from));
  const routes = new Map([[from, [from]]]);
  for (const [id, route] of routes) {
    if (id === to) return route;
    for (const next of (outgoing.get(id) ?? []).map((edge) => nodeOf(edge.to))) {
      if (!routes.has(next)) routes.set(next, [...route, next]);
    }
  }
  return undefined;
}

/** The given nodes and all that feeds them. */
export function upstreamOf(pipeline: Pipeline, ids: string[]): Pipeline {
  const incoming = Map.groupBy(pipeline.edges, (edge) => nodeOf(edge.to));
  const kept = new Set(ids);
  for (const id of kept) for (const edge of incoming.get(id) ?? []) kept.add(nodeOf(edge.from));
  return {
    name: pipeline.name,
    nodes: pipeline.nodes.filter(({ id }) => kept.has(id)),
    edges: pipeline.edges.filter((edge) => kept.has(nodeOf(edge.to))),
  };
}

/** The names of the datasets that the nodes read. */
export const datasetsRead = ({ nodes }: Pick<Pipeline, "nodes">): string[] => [
  ...new Set(
    nodes.flatMap(({ op, params }) => (op === "dataset" && typeof params.dataset === "string" ? [params.dataset] : [])),
  ),
];
