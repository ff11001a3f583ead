import { getField } from "../fields/values.ts";
import { nodeOf, sameEdge, type Pipeline, type PipelineNode } from "./document.ts";
import type { Mutation } from "./mutations.ts";

const differs = (a: unknown, b: unknown): boolean => JSON.stringify(a) !== JSON.stringify(b);

/** The mutations that turn one pipeline into another. */
export function diff(from: Pipeline, to: Pipeline): Mutation[] {
  const kept = new Map(
    from.nodes
      .filter(({ id, op }) => to.nodes.some((node) => node.id === id && node.op === op))
      .map((node) => [node.id, node]),
  );
  const surviving = from.edges.filter((edge) => kept.has(nodeOf(edge.from)) && kept.has(nodeOf(edge.to)));
  // Order matters to `union`, so an edge stays only while it is in the target's order.
  let place = -1;
  const staying = surviving.filter((edge) => {
    const found = to.edges.findIndex((other) => sameEdge(edge, other));
    if (found <= place) return false;
    place = found;
    return true;
  });
  return [
    ...(from.name === to.name ? [] : [{ type: "rename_pipeline", name: to.name } as const]),
    ...from.nodes.filter(({ id }) => !kept.has(id)).map(({ id }): Mutation => ({ type: "remove_node", id })),
    ...surviving.filter((edge) => !staying.includes(edge)).map((edge): Mutation => ({ type: "disconnect", ...edge })),
    ...to.nodes.flatMap((node, index): Mutation[] => {
      const old = kept.get(node.id);
      return old ? nodeChanges(old, node) : [{ type: "add_node", ...node, index }];
    }),
    ...to.edges.flatMap((edge, index): Mutation[] =>
      staying.some((other) => sameEdge(edge, other)) ? [] : [{ type: "connect", ...edge, index }],
    ),
  ];
}

function nodeChanges(old: PipelineNode, { id, params, label, position }: PipelineNode): Mutation[] {
  const changed = Object.keys({ ...old.params, ...params })
    .filter((name) => differs(getField(old.params, name), getField(params, name)))
    .map((name) => [name, getField(params, name)] as const);
  const changes: Mutation[] = [];
  if (changed.length > 0) changes.push({ type: "set_params", id, params: Object.fromEntries(changed) });
  if (old.label !== label) changes.push({ type: "label_node", id, label: label ?? null });
  if (differs(old.position, position)) changes.push({ type: "move_node", id, position: position ?? null });
  return changes;
}
