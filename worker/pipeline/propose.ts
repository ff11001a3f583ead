import { apply, expand, isProblem } from "./apply.ts";
import type { Catalog } from "./catalog.ts";
import {
  findRoute,
  fromEnd,
  inOrder,
  inputPort,
  nodeOf,
  outputPort,
  sameEdge,
  toEnd,
  upstreamOf,
  type Pipeline,
} from "./document.ts";
import { MAX_EDGES, MAX_NODES, type Mutation } from "./mutations.ts";
import { inputsOf, type Registry } from "./operator.ts";
import type { Problem } from "./problems.ts";
import type { Checked } from "./protocol.ts";
import { Refusal } from "./refusal.ts";
import { validate } from "./validate.ts";

/** All that validation needs besides the pipeline. */
export interface Rules {
  operators: Registry;
  catalog: Catalog;
}

export interface Proposal extends Checked {
  pipeline: Pipeline;
  /** In normal form: `add_node` has no `from`, and edges name their ports. */
  mutations: Mutation[];
  inverse: Mutation[];
}

/** A mutation in normal form, with the index of the one in the batch that it came from. */
interface Step {
  mutation: Mutation;
  index: number;
}

const MAX_LISTED = 100;

/**
 * What the pipeline would be after the mutations. Refuses them if they bring in anything wrong (P3), listing
 * all of it (P5). `tolerate` says which wrong things may be listed instead, for going back to an earlier state.
 */
export function propose(
  before: Pipeline,
  mutations: Mutation[],
  rules: Rules,
  tolerate?: (problem: Problem) => boolean,
): Proposal {
  const { pipeline: applied, steps, inverse, problems: faults } = applyEach(before, mutations, rules.operators);
  if (applied.nodes.length > MAX_NODES || applied.edges.length > MAX_EDGES) {
    throw new Refusal(413, "too_large", `A pipeline holds at most ${MAX_NODES} nodes and ${MAX_EDGES} edges.`);
  }
  const pipeline = cutCycles(applied, steps, faults);
  const checked = validate(pipeline, rules.operators, rules.catalog);
  const wrong = checked.problems.filter((problem) => problem.severity === "wrong" && !tolerate?.(problem));
  const excused = wrong.length > 0 ? excusedProblems(before, steps, rules) : new Set();
  for (const problem of wrong.filter((each) => !excused.has(identity(each))).slice(0, MAX_LISTED)) {
    faults.push({ ...problem, mutation: blame(problem, pipeline, steps) });
  }
  const [first] = faults;
  if (first) {
    const more = faults.length > 1 ? ` (and ${faults.length - 1} more)` : "";
    const at = first.node ? ` at node \`${first.node}\`` : "";
    throw new Refusal(
      422,
      "rejected",
      `Nothing was changed, because of a problem${at}${more}: ${first.message}`,
      faults.slice(0, MAX_LISTED),
    );
  }
  return { ...checked, pipeline, mutations: steps.map(({ mutation }) => mutation), inverse };
}

/** Goes on past a mutation that cannot apply, so that the rest are checked too. */
function applyEach(pipeline: Pipeline, mutations: Mutation[], operators: Registry) {
  const steps: Step[] = [];
  const inverses: Mutation[][] = [];
  const problems: Problem[] = [];
  for (const [index, given] of mutations.entries()) {
    const op = given.type === "add_node" ? operators.get(given.op) : undefined;
    for (const part of given.type === "add_node" ? expand(given, op && inputsOf(op)) : [given]) {
      const mutation = namePorts(part, pipeline, operators);
      const result = apply(pipeline, mutation);
      if (isProblem(result)) {
        problems.push({ ...result, mutation: index });
        break;
      }
      pipeline = result.pipeline;
      steps.push({ mutation, index });
      inverses.push(result.inverse);
    }
    if (problems.length >= MAX_LISTED || pipeline.edges.length > 2 * MAX_EDGES) break;
  }
  return { pipeline, steps, problems, inverse: inverses.toReversed().flat() };
}

/** Writes an edge's ends in their one form. A bare target means the operator's first port. */
function namePorts(mutation: Mutation, pipeline: Pipeline, operators: Registry): Mutation {
  if (mutation.type !== "connect" && mutation.type !== "disconnect") return mutation;
  const target = nodeOf(mutation.to);
  const op = operators.get(pipeline.nodes.find(({ id }) => id === target)?.op ?? "");
  const port = mutation.to === target ? ((op && inputsOf(op)[0]) ?? "in") : inputPort(mutation.to);
  return { ...mutation, from: fromEnd(nodeOf(mutation.from), outputPort(mutation.from)), to: toEnd(target, port) };
}

function hasCycle(pipeline: Pipeline): boolean {
  const places = new Map(inOrder(pipeline).map(({ id }, place) => [id, place]));
  return pipeline.edges.some(({ from, to }) => (places.get(nodeOf(from)) ?? 0) >= (places.get(nodeOf(to)) ?? 0));
}

/** Reports the newest edge of each cycle, and leaves it out so that the rest can be validated. */
function cutCycles(pipeline: Pipeline, steps: Step[], problems: Problem[]): Pipeline {
  if (!hasCycle(pipeline)) return pipeline;
  const made = pipeline.edges.map((edge) => ({
    edge,
    index: steps.findLast(({ mutation }) => mutation.type === "connect" && sameEdge(mutation, edge))?.index,
  }));
  let { edges } = pipeline;
  for (const { edge, index } of made.toSorted((a, b) => (b.index ?? -1) - (a.index ?? -1))) {
    const route = findRoute(edges, nodeOf(edge.to), nodeOf(edge.from));
    if (!route) continue;
    const message = `Connecting \`${edge.from}\` to \`${edge.to}\` would make a cycle: ${[...route, route[0]].join(" → ")}. Rows flow one way: add another node to repeat a step.`;
    problems.push({ code: "cycle", severity: "wrong", node: nodeOf(edge.to), mutation: index, message });
    edges = edges.filter((other) => other !== edge);
    if (!hasCycle({ ...pipeline, edges })) break;
  }
  return { ...pipeline, edges };
}

const identity = ({ code, node, param, subject }: Problem): string => JSON.stringify([code, node, param, subject]);

/** The problems that were there before, and those that the batch's removals alone would cause (P4). */
function excusedProblems(before: Pipeline, steps: Step[], { operators, catalog }: Rules): Set<string> {
  const only = (types: Mutation["type"][]) =>
    applyEach(
      before,
      steps.map(({ mutation }) => mutation).filter(({ type }) => types.includes(type)),
      operators,
    ).pipeline;
  const states = [only(["rename_node"]), only(["rename_node", "remove_node", "disconnect"])];
  return new Set(states.flatMap((state) => validate(state, operators, catalog).problems.map(identity)));
}

/** The last mutation that set the parameter, else the last that touched the node, else the last upstream of it. */
function blame({ node = "", param }: Problem, pipeline: Pipeline, steps: Step[]): number | undefined {
  const upstream = new Set(upstreamOf(pipeline, [node]).nodes.map(({ id }) => id));
  const name = param?.split(".", 1)[0];
  const target = (mutation: Mutation) =>
    mutation.type === "connect" ? nodeOf(mutation.to) : "params" in mutation ? mutation.id : "";
  const tests: ((mutation: Mutation) => boolean)[] = [
    (mutation) => target(mutation) === node && "params" in mutation && name !== undefined && name in mutation.params,
    (mutation) => target(mutation) === node && mutation.type !== "set_params",
    (mutation) => upstream.has(target(mutation)),
    () => true,
  ];
  return tests.map((test) => steps.findLast(({ mutation }) => test(mutation))).find(Boolean)?.index;
}
