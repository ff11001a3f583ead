import type { Value } from "#worker/fields/values.ts";
import { diff } from "#worker/pipeline/diff.ts";
import type { Pipeline } from "#worker/pipeline/document.ts";
import { edgeId } from "../canvas/geometry.ts";

export type Mark = "added" | "removed" | "changed";

export interface ParamChange {
  node: string;
  param: string;
  before?: Value;
  after?: Value;
}

/** A version as the canvas shows it: with what it removed still in place, and its changes marked. */
export interface Comparison {
  version: number;
  pipeline: Pipeline;
  nodes: Map<string, Mark>;
  edges: Map<string, Mark>;
  params: ParamChange[];
}

export function compare(version: number, before: Pipeline, after: Pipeline): Comparison {
  const old = new Map(before.nodes.map((node) => [node.id, node]));
  const nodes = new Map<string, Mark>();
  const params: ParamChange[] = [];
  for (const change of diff(before, after)) {
    if (change.type === "remove_node") nodes.set(change.id, "removed");
    if (change.type === "add_node") nodes.set(change.id, "added");
    if (change.type !== "set_params" && change.type !== "label_node") continue;
    const was = old.get(change.id);
    nodes.set(change.id, "changed");
    if (change.type === "label_node")
      params.push({ node: change.id, param: "purpose", before: was?.label, after: change.label ?? undefined });
    for (const [param, value] of Object.entries(change.type === "set_params" ? change.params : {})) {
      params.push({ node: change.id, param, before: was?.params[param], after: value ?? undefined });
    }
  }
  const lacking = (a: Pipeline, b: Pipeline) => {
    const held = new Set(b.edges.map(edgeId));
    return a.edges.filter((edge) => !held.has(edgeId(edge)));
  };
  const cut = lacking(before, after);
  const edges = new Map<string, Mark>([
    ...cut.map((edge) => [edgeId(edge), "removed"] as const),
    ...lacking(after, before).map((edge) => [edgeId(edge), "added"] as const),
  ]);
  // A removed node may have stood where another stands now, so it is given a place afresh.
  const gone = before.nodes.filter(({ id }) => nodes.get(id) === "removed").map(({ position: _, ...node }) => node);
  const pipeline = { name: after.name, nodes: [...after.nodes, ...gone], edges: [...after.edges, ...cut] };
  return { version, pipeline, nodes, edges, params };
}
