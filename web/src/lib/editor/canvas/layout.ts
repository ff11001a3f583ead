import { Graph, layout } from "@dagrejs/dagre";
import { inOrder, nodeOf, type Pipeline, type Position } from "#worker/pipeline/document.ts";
import { BASE_HEIGHT, COLUMN, freePlace, GAP, NODE_WIDTH, type Box } from "./geometry.ts";

export type Places = Map<string, Position>;
type Shape = Pick<Pipeline, "nodes" | "edges">;
type Heights = (id: string) => number;

/** Lays the whole pipeline out afresh, from left to right. */
export function arrange({ nodes, edges }: Shape, heightOf: Heights): Places {
  const graph = new Graph();
  graph.setGraph({ rankdir: "LR", ranksep: GAP.x, nodesep: GAP.y, edgesep: GAP.y });
  // Plain ports sit at a fixed offset, so a node is padded above to keep that offset on the line through its centre.
  const padded = (id: string) => 2 * heightOf(id) - BASE_HEIGHT;
  const keys = new Map(nodes.map(({ id }, index) => [id, `n${index}`]));
  const key = (end: string) => keys.get(nodeOf(end)) ?? "";
  for (const { id } of nodes) graph.setNode(key(id), { width: NODE_WIDTH, height: padded(id) });
  for (const { from, to } of edges) graph.setEdge(key(from), key(to), {});
  layout(graph, { disableOptimalOrderHeuristic: true });
  return new Map(
    nodes.map(({ id }) => {
      const { x, y } = graph.node(key(id)) as Position;
      return [id, { x: Math.round(x - NODE_WIDTH / 2), y: Math.round(y - BASE_HEIGHT / 2) }];
    }),
  );
}

/**
 * A place for every node of a pipeline in which some have a position. One that was `shown` before stays, unless a
 * new node ahead of it needs the room. A new one goes beside what feeds it.
 */
export function place(pipeline: Shape, shown: Places, heightOf: Heights): Places {
  const { nodes, edges } = pipeline;
  const places: Places = new Map();
  for (const { id, position } of nodes) if (position) places.set(id, position);
  if (places.size === nodes.length) return places;

  const incoming = Map.groupBy(edges, (edge) => nodeOf(edge.to));
  const outgoing = Map.groupBy(edges, (edge) => nodeOf(edge.from));
  const pinned = new Set(places.keys());
  const box = (id: string, at: Position): Box => ({ ...at, height: heightOf(id) });
  const taken = Array.from(places, ([id, at]) => box(id, at));
  const moved = new Set<string>();

  for (const { id } of inOrder(pipeline)) {
    if (pinned.has(id)) continue;
    const feeders = (incoming.get(id) ?? []).map((edge) => nodeOf(edge.from));
    const before = feeders.flatMap((feeder) => places.get(feeder) ?? []);
    const earliest = Math.max(...before.map(({ x }) => x + COLUMN));
    const old = shown.get(id);
    let wanted: Position;
    if (old) wanted = feeders.some((feeder) => moved.has(feeder)) ? { x: Math.max(old.x, earliest), y: old.y } : old;
    else {
      const fed = (outgoing.get(id) ?? []).map((edge) => nodeOf(edge.to));
      const fixed = fed.flatMap((next) => (pinned.has(next) && places.get(next)) || []);
      // Its siblings that were there first keep their places; what it feeds will make room.
      const staying = Array.from(shown).filter(([other]) => !places.has(other) && !fed.includes(other));
      const present = staying.filter(([other]) => nodes.some((node) => node.id === other));
      const all = [...taken, ...present.map(([other, at]) => box(other, at))];
      wanted = freePlace(box(id, firstPlace(before, fixed, all)), all);
    }
    const at = wanted === old ? old : freePlace(box(id, wanted), taken);
    if (at.x !== old?.x) moved.add(id);
    places.set(id, at);
    taken.push(box(id, at));
  }
  return places;
}

function firstPlace(before: Position[], fixedAfter: Position[], all: Box[]): Position {
  const next = Math.min(...fixedAfter.map(({ x }) => x));
  const last = Math.max(...before.map(({ x }) => x));
  const middle = (places: Position[]) => Math.round(places.reduce((sum, { y }) => sum + y, 0) / places.length);
  if (before.length)
    return { x: next - last < 2 * COLUMN ? Math.round((last + next) / 2) : last + COLUMN, y: middle(before) };
  if (fixedAfter.length) return { x: next - COLUMN, y: middle(fixedAfter) };
  const first = all.reduce((a, b) => (b.x < a.x ? b : a), all[0] ?? { x: 0, y: 0 });
  return { x: first.x, y: first.y };
}
