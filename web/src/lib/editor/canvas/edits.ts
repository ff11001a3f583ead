import { applyAll, isProblem } from "#worker/pipeline/apply.ts";
import {
  nodeOf,
  sameEdge,
  type Edge,
  type Pipeline,
  type PipelineNode,
  type Position,
} from "#worker/pipeline/document.ts";
import type { Mutation } from "#worker/pipeline/mutations.ts";
import { COLUMN } from "./geometry.ts";
import type { Places } from "./layout.ts";

export const connect = (edge: Edge, index?: number): Mutation => ({
  type: "connect",
  from: edge.from,
  to: edge.to,
  index,
});
export const disconnect = ({ from, to }: Edge): Mutation => ({ type: "disconnect", from, to });
export const move = (id: string, { x, y }: Position): Mutation => ({
  type: "move_node",
  id,
  position: { x: Math.round(x), y: Math.round(y) },
});

/** `name`, or `name_2` and so on where that is taken. */
export function freshId(name: string, taken: Set<string>): string {
  const stem = name.replace(/_\d+$/, "").slice(0, 58);
  let id = name;
  for (let count = 2; taken.has(id); count++) id = `${stem}_${count}`;
  return id;
}

/** Makes an edge, in place of `old` and of any other into a port that takes only one. It keeps the old one's turn. */
export function link({ edges }: Pipeline, edge: Edge, takesMany: boolean, old?: Edge): Mutation[] {
  if (edges.some((other) => sameEdge(other, edge))) return [];
  const replaced = edges.filter((other) => (old && sameEdge(other, old)) || (!takesMany && other.to === edge.to));
  const turn = replaced[0] && edges.indexOf(replaced[0]);
  return [...replaced.map(disconnect), connect(edge, turn)];
}

/** Routes an edge through a node, whose ends are `through.to` going in and `through.from` coming out. */
export function splice({ edges }: Pipeline, edge: Edge, through: Edge): Mutation[] {
  const turn = edges.findIndex((other) => sameEdge(other, edge));
  return [
    disconnect(edge),
    connect({ from: through.from, to: edge.to }, turn),
    connect({ from: edge.from, to: through.to }),
  ];
}

/** A node and all that it feeds. */
export function downstreamOf({ edges }: Pipeline, id: string): Set<string> {
  const outgoing = Map.groupBy(edges, (edge) => nodeOf(edge.from));
  const below = new Set([id]);
  for (const each of below) for (const edge of outgoing.get(each) ?? []) below.add(nodeOf(edge.to));
  return below;
}

/** Moves a node and all that it feeds to the right, so that another fits at `x` ahead of it. */
export function makeRoom(pipeline: Pipeline, places: Places, id: string, x: number): Mutation[] {
  const shift = x + COLUMN - (places.get(id)?.x ?? Infinity);
  if (shift <= 0) return [];
  const below = downstreamOf(pipeline, id);
  return [...places].filter(([each]) => below.has(each)).map(([each, at]) => move(each, { x: at.x + shift, y: at.y }));
}

/** The edges that would close the gaps left by removing nodes: one for each that led out, where it has one source. */
export function bridges({ edges }: Pipeline, removed: Set<string>): Edge[] {
  const incoming = Map.groupBy(edges, (edge) => nodeOf(edge.to));
  const sourceOf = (end: string): string | undefined => {
    if (!removed.has(nodeOf(end))) return end;
    const [only, other] = incoming.get(nodeOf(end)) ?? [];
    return only && !other ? sourceOf(only.from) : undefined;
  };
  const found = edges
    .filter(({ from, to }) => removed.has(nodeOf(from)) && !removed.has(nodeOf(to)))
    .flatMap(({ from, to }) => {
      const source = sourceOf(from);
      return source ? [{ from: source, to }] : [];
    });
  return found.filter((edge, i) => ![...edges, ...found.slice(0, i)].some((other) => sameEdge(other, edge)));
}

export type Fragment = Pick<Pipeline, "nodes" | "edges">;

/** Some nodes and the edges among them, in the form of a pipeline document. */
export const fragmentOf = ({ nodes, edges }: Pipeline, ids: string[], places: Places): Fragment => ({
  nodes: nodes.filter(({ id }) => ids.includes(id)).map((node) => ({ ...node, position: places.get(node.id) })),
  edges: edges.filter(({ from, to }) => ids.includes(nodeOf(from)) && ids.includes(nodeOf(to))),
});

/** Adds a fragment under fresh ids, with its nodes where `placeOf` says. */
export function paste(pipeline: Pipeline, { nodes, edges }: Fragment, placeOf: (node: PipelineNode) => Position) {
  const taken = new Set(pipeline.nodes.map(({ id }) => id));
  const ids = new Map<string, string>();
  const added = nodes.map((node): Mutation => {
    const id = freshId(node.id, taken);
    taken.add(id);
    ids.set(node.id, id);
    return { type: "add_node", id, op: node.op, params: node.params ?? {}, label: node.label, position: placeOf(node) };
  });
  const rename = (end: string) => (ids.get(nodeOf(end)) ?? "") + end.slice(nodeOf(end).length);
  const mutations = [...added, ...edges.map(({ from, to }) => connect({ from: rename(from), to: rename(to) }))];
  return isProblem(applyAll(pipeline, mutations)) ? undefined : { mutations, ids: [...ids.values()] };
}
