import { suggest } from "../fields/suggest.ts";
import { getField } from "../fields/values.ts";
import { nodeOf, sameEdge, toEnd, type Edge, type Params, type Pipeline, type PipelineNode } from "./document.ts";
import type { Mutation } from "./mutations.ts";
import type { Problem } from "./problems.ts";

export interface Applied {
  pipeline: Pipeline;
  /** Applied in order to the result, these give back the pipeline as it was. */
  inverse: Mutation[];
}

type Of<Type> = Extract<Mutation, { type: Type }>;

export const isProblem = (result: Applied | Problem): result is Problem => "code" in result;

/** Applies one mutation to a copy. It checks only that the nodes and edges it names exist, or are new. */
export function apply(pipeline: Pipeline, mutation: Mutation): Applied | Problem {
  switch (mutation.type) {
    case "add_node":
      return addNode(pipeline, mutation);
    case "connect":
      return connect(pipeline, mutation);
    case "disconnect":
      return disconnect(pipeline, mutation);
    case "rename_pipeline":
      return { pipeline: { ...pipeline, name: mutation.name }, inverse: [{ ...mutation, name: pipeline.name }] };
    default: {
      const node = pipeline.nodes.find(({ id }) => id === mutation.id);
      return node ? changeNode(pipeline, node, mutation) : unknownNode(pipeline, mutation.id);
    }
  }
}

/** Applies all of the mutations, or gives the first problem. */
export function applyAll(pipeline: Pipeline, mutations: Mutation[]): Applied | Problem {
  const inverses: Mutation[][] = [];
  for (const mutation of mutations) {
    const result = apply(pipeline, mutation);
    if (isProblem(result)) return result;
    pipeline = result.pipeline;
    inverses.push(result.inverse);
  }
  return { pipeline, inverse: inverses.toReversed().flat() };
}

/** An `add_node` without its `from`, then a `connect` for each source. A list fills `ports` in order. */
export function expand({ from = [], ...node }: Of<"add_node">, ports: string[] = []): Mutation[] {
  const sources = typeof from === "string" ? [from] : from;
  const edges = Array.isArray(sources)
    ? sources.map((source, i) => ({ from: source, to: toEnd(node.id, ports[i] ?? ports[0] ?? "in") }))
    : Object.entries(sources).map(([port, source]) => ({ from: source, to: toEnd(node.id, port) }));
  return [node, ...edges.map((edge): Mutation => ({ type: "connect", ...edge }))];
}

function addNode(pipeline: Pipeline, mutation: Of<"add_node">): Applied | Problem {
  if (mutation.from) return applyAll(pipeline, expand(mutation));
  const { id, op, params, label, position, index = pipeline.nodes.length } = mutation;
  if (pipeline.nodes.some((node) => node.id === id)) return taken(id);
  const node = tidy({ id, op, params, label, position });
  return {
    pipeline: { ...pipeline, nodes: pipeline.nodes.toSpliced(index, 0, node) },
    inverse: [{ type: "remove_node", id }],
  };
}

function changeNode(
  pipeline: Pipeline,
  node: PipelineNode,
  mutation: Of<"remove_node" | "set_params" | "move_node" | "label_node" | "rename_node">,
): Applied | Problem {
  const replace = (changes: Partial<PipelineNode>, inverse: Mutation): Applied => ({
    pipeline: {
      ...pipeline,
      nodes: pipeline.nodes.map((each) => (each === node ? tidy({ ...node, ...changes }) : each)),
    },
    inverse: [inverse],
  });
  switch (mutation.type) {
    case "remove_node":
      return removeNode(pipeline, node);
    case "set_params": {
      const before = Object.keys(mutation.params).map((name) => [name, getField(node.params, name)]);
      return replace(
        { params: { ...node.params, ...mutation.params } },
        { ...mutation, params: Object.fromEntries(before) },
      );
    }
    case "move_node":
      return replace({ position: mutation.position ?? undefined }, { ...mutation, position: node.position ?? null });
    case "label_node":
      return replace({ label: mutation.label ?? undefined }, { ...mutation, label: node.label ?? null });
    case "rename_node": {
      const { id, to } = mutation;
      if (pipeline.nodes.some((each) => each.id === to)) return taken(to);
      const renamed = replace({ id: to }, { type: "rename_node", id: to, to: id });
      const rename = (end: string) => (nodeOf(end) === id ? to + end.slice(id.length) : end);
      const edges = pipeline.edges.map((edge) => ({ from: rename(edge.from), to: rename(edge.to) }));
      return { ...renamed, pipeline: { ...renamed.pipeline, edges } };
    }
  }
}

function removeNode(pipeline: Pipeline, node: PipelineNode): Applied {
  const touches = (edge: Edge) => nodeOf(edge.from) === node.id || nodeOf(edge.to) === node.id;
  return {
    pipeline: {
      ...pipeline,
      nodes: pipeline.nodes.filter((each) => each !== node),
      edges: pipeline.edges.filter((edge) => !touches(edge)),
    },
    inverse: [
      { type: "add_node", ...node, index: pipeline.nodes.indexOf(node) },
      ...pipeline.edges.flatMap((edge, index): Mutation[] =>
        touches(edge) ? [{ type: "connect", ...edge, index }] : [],
      ),
    ],
  };
}

function connect(pipeline: Pipeline, { from, to, index = pipeline.edges.length }: Of<"connect">): Applied | Problem {
  const missing = [nodeOf(from), nodeOf(to)].find((id) => !pipeline.nodes.some((node) => node.id === id));
  if (missing !== undefined) return unknownNode(pipeline, missing);
  if (pipeline.edges.some((edge) => sameEdge(edge, { from, to }))) {
    return {
      code: "duplicate_edge",
      severity: "wrong",
      node: nodeOf(to),
      message: `\`${from}\` already feeds \`${to}\`.`,
    };
  }
  return {
    pipeline: { ...pipeline, edges: pipeline.edges.toSpliced(index, 0, { from, to }) },
    inverse: [{ type: "disconnect", from, to }],
  };
}

function disconnect(pipeline: Pipeline, { from, to }: Edge): Applied | Problem {
  const index = pipeline.edges.findIndex((edge) => sameEdge(edge, { from, to }));
  if (index < 0) {
    const { hint } = suggest(
      `${from} → ${to}`,
      pipeline.edges.map((edge) => `${edge.from} → ${edge.to}`),
    );
    return {
      code: "unknown_edge",
      severity: "wrong",
      node: nodeOf(to),
      message: `No edge runs from \`${from}\` to \`${to}\`. ${hint}`,
    };
  }
  return {
    pipeline: { ...pipeline, edges: pipeline.edges.toSpliced(index, 1) },
    inverse: [{ type: "connect", from, to, index }],
  };
}

/** Leaves out what is unset, so that equal nodes are written alike. */
function tidy({ id, op, params, label, position }: PipelineNode): PipelineNode {
  const set: Params = Object.fromEntries(Object.entries(params).filter(([, value]) => value !== null));
  return { id, op, params: set, ...(label && { label }), ...(position && { position }) };
}

function unknownNode(pipeline: Pipeline, id: string): Problem {
  const available = pipeline.nodes.map((node) => node.id);
  const { hint, nearest } = suggest(id, available);
  return {
    code: "unknown_node",
    severity: "wrong",
    node: id,
    message: `There is no node \`${id}\`. ${hint}`,
    available,
    nearest,
  };
}

const taken = (id: string): Problem => ({
  code: "duplicate_node",
  severity: "wrong",
  node: id,
  message: `There is already a node \`${id}\`: choose another id, or change it with \`set_params\`.`,
});
