import { Position as Side, type Edge as FlowEdge, type Node as FlowNode } from "@xyflow/svelte";
import { inputPort, nodeOf, outputPort, type Edge } from "#worker/pipeline/document.ts";
import type { Graph } from "../state/graph.svelte.ts";
import { edgeId, HANDLE, NODE_WIDTH, portOffset } from "./geometry.ts";

export type CardNode = FlowNode<{ ports: string }>;
export type WireEdge = FlowEdge<{ edge: Edge }>;

const handlesOf = (ports: string[], type: "source" | "target") =>
  ports.map((id, index) => ({
    id,
    type,
    position: type === "source" ? Side.Right : Side.Left,
    x: (type === "source" ? NODE_WIDTH : 0) - HANDLE / 2,
    y: portOffset(ports, index) - HANDLE / 2,
    width: HANDLE,
    height: HANDLE,
  }));

/** The nodes as the flow library wants them. One that has not changed keeps its object, and so is not drawn again. */
export function flowNodes(graph: Graph, selected: string[], before: CardNode[]): CardNode[] {
  const old = new Map(before.map((node) => [node.id, node]));
  const chosen = new Set(selected);
  return graph.boxes.map(({ id, x, y, height }): CardNode => {
    const { inputs, outputs } = graph.portsOf(id);
    const ports = JSON.stringify([inputs, outputs]);
    const was = old.get(id);
    const still = was?.position.x === x && was.position.y === y && was.data.ports === ports;
    if (was && (was.dragging || (still && Boolean(was.selected) === chosen.has(id)))) return was;
    return {
      id,
      type: "card",
      position: { x, y },
      selected: chosen.has(id),
      data: { ports },
      ariaLabel: id,
      width: NODE_WIDTH,
      height,
      measured: { width: NODE_WIDTH, height },
      handles: [...handlesOf(inputs, "target"), ...handlesOf(outputs, "source")],
    };
  });
}

export function flowEdges(edges: Edge[], before: WireEdge[]): WireEdge[] {
  const old = new Map(before.map((edge) => [edge.id, edge]));
  return edges.map(
    (edge): WireEdge =>
      old.get(edgeId(edge)) ?? {
        id: edgeId(edge),
        type: "wire",
        // The library would select every edge that touches a box of nodes. `Gestures.picked` is the selected edge.
        selectable: false,
        source: nodeOf(edge.from),
        sourceHandle: outputPort(edge.from),
        target: nodeOf(edge.to),
        targetHandle: inputPort(edge.to),
        data: { edge },
        ariaLabel: `${edge.from} to ${edge.to}`,
      },
  );
}
