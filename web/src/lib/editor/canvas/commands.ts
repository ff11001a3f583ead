import { api, ApiError } from "#lib/api/client.ts";
import { plural } from "#lib/format.ts";
import { toast } from "#lib/ui/toast.ts";
import type { Schema } from "#worker/fields/types.ts";
import { parseJson } from "#worker/fields/values.ts";
import { fromEnd, nodeOf, outputPort, toEnd } from "#worker/pipeline/document.ts";
import type { Edge, Params, Position } from "#worker/pipeline/document.ts";
import type { Mutation } from "#worker/pipeline/mutations.ts";
import { pathsOf, suits } from "../form/paths.ts";
import { kindsOfItems, type FormSchema } from "../form/schema.ts";
import type { Editor } from "../state/editor.svelte.ts";
import type { Operator } from "../state/graph.svelte.ts";
import { bridges, connect, disconnect, fragmentOf, freshId, link, makeRoom, move, paste, splice } from "./edits.ts";
import type { Fragment } from "./edits.ts";
import { BASE_HEIGHT, COLUMN, freePlace, GAP, heightOf, NODE_WIDTH } from "./geometry.ts";
import { arrange } from "./layout.ts";

/** Where a new node goes: after `from`, ahead of `to`, or with both into the edge between them. */
export interface Slot extends Partial<Edge> {
  at?: Position;
}

/** A node's first free port. Failing that its first, and ahead of the output if that is all that follows. */
export function slotAfter({ graph, shown }: Editor, id: string): Slot | undefined {
  const ends = graph.portsOf(id).outputs.map((port) => fromEnd(id, port));
  const from = ends.find((end) => !shown.edges.some((edge) => edge.from === end)) ?? ends[0];
  if (from === undefined) return undefined;
  const [only, other] = shown.edges.filter((edge) => edge.from === from);
  return only && !other && graph.nodes.get(nodeOf(only.to))?.op === "output" ? only : { from };
}

/** The required parameters for which there is only one thing to choose. */
function obviousParams({ catalog }: Editor, op: Operator, input?: Schema | null): Params {
  const { properties = {}, required = [] } = op.params as FormSchema;
  const choicesOf = (schema: FormSchema = {}): string[] => {
    if (schema.role === "dataset") return catalog.datasets.map(({ name }) => name);
    if (schema.role === "model") return catalog.offering(schema.needs).map(({ name }) => name);
    if (schema.role !== "field" || schema.port || !input) return [];
    return pathsOf(input).flatMap(({ path, type }) => (suits(type, schema.kinds, kindsOfItems(schema)) ? [path] : []));
  };
  const chosen = required.map((name) => [name, choicesOf(properties[name])] as const);
  return Object.fromEntries(chosen.flatMap(([name, [only, other]]) => (only && !other ? [[name, only]] : [])));
}

export async function addNode(editor: Editor, op: Operator, { from, to, at }: Slot): Promise<void> {
  const { graph, shown } = editor;
  // An output's id names its download, and a port's name says what the rows are.
  const port = op.name === "output" && from && outputPort(from);
  const id = freshId(port && port !== "out" ? port : op.name, new Set(graph.nodes.keys()));
  const [input] = op.inputs;
  const [output] = op.outputs;
  const before = from && input ? graph.places.get(nodeOf(from)) : undefined;
  const after = to && output ? graph.places.get(nodeOf(to)) : undefined;
  const ends = { to: toEnd(id, input ?? "in"), from: fromEnd(id, output ?? "out") };
  const inserting = from && to && before && after;

  let wanted = at ?? (before && { ...before, x: before.x + COLUMN }) ?? (after && { ...after, x: after.x - COLUMN });
  if (inserting) wanted = { x: before.x + COLUMN, y: after.y };
  const room = inserting && wanted ? makeRoom(shown, graph.places, nodeOf(to), wanted.x) : [];
  const staying = graph.boxes.filter((box) => !room.some((each) => "id" in each && each.id === box.id));
  const { x, y } = freePlace({ x: 0, y: 0, ...wanted, height: heightOf(op) }, staying);

  const wiring: Mutation[] = inserting
    ? splice(shown, { from, to }, ends)
    : [
        ...(from && before ? [connect({ from, to: ends.to })] : []),
        ...(to && after ? link(shown, { from: ends.from, to }, graph.takesMany(to)) : []),
      ];
  const params = obviousParams(editor, op, from ? graph.schemas.get(nodeOf(from))?.outputs[outputPort(from)] : null);
  const position = { x: Math.round(x), y: Math.round(y) };
  const added = editor.reshape([...room, { type: "add_node", id, op: op.name, params, position }, ...wiring]);
  editor.fresh = id;
  editor.select([id]);
  await added;
}

/** Removes nodes and edges, and offers to close the gap that the nodes leave. */
export async function remove(editor: Editor, ids: string[], edges: Edge[] = []): Promise<void> {
  const gaps = bridges(editor.shown, new Set(ids));
  for (const draft of editor.drafts.all) if (ids.includes(draft.node)) editor.drafts.discard(draft);
  const removals = ids.map((id): Mutation => ({ type: "remove_node", id }));
  const [gap] = gaps;
  if (!(await editor.reshape([...edges.map(disconnect), ...removals])) || !gap) return;
  toast(`Removed ${ids.length === 1 ? ids[0] : plural(ids.length, "node")}`, {
    description: gaps.length === 1 ? `Join ${gap.from} to ${gap.to}?` : "Join the nodes on either side?",
    duration: 12_000,
    action: { label: "Join", onClick: () => editor.reshape(gaps.map((edge) => connect(edge))) },
  });
}

export function tidy(editor: Editor): Promise<boolean> {
  return editor.edit(Array.from(arrange(editor.shown, editor.graph.heightOf), ([id, at]) => move(id, at)));
}

export const copy = ({ shown, selected, graph }: Editor): Fragment => fragmentOf(shown, selected, graph.places);

/** Adds a fragment as one block, at or below `at`; by default below where it was copied from. */
export function insert(editor: Editor, fragment: Fragment, at?: Position): void {
  const placed = fragment.nodes.every(({ position }) => position);
  const places = placed
    ? new Map(fragment.nodes.map((node) => [node.id, node.position]))
    : arrange(fragment, () => BASE_HEIGHT);
  const corners = Array.from(places.values(), (each) => each ?? { x: 0, y: 0 });
  const origin = { x: Math.min(...corners.map(({ x }) => x)), y: Math.min(...corners.map(({ y }) => y)) };
  const shift = { x: Math.round((at ?? origin).x - origin.x), y: Math.round((at ?? origin).y - origin.y) };
  const covered = ({ x, y }: Position) =>
    editor.graph.boxes.some(
      (box) => Math.abs(box.x - x - shift.x) < NODE_WIDTH && Math.abs(box.y - y - shift.y) < box.height + GAP.y,
    );
  while (corners.some(covered)) shift.y += GAP.y;
  const pasted = paste(editor.shown, fragment, ({ id }) => {
    const { x = 0, y = 0 } = places.get(id) ?? {};
    return { x: x + shift.x, y: y + shift.y };
  });
  if (!pasted) return void toast.error("That cannot be pasted: it has the same edge twice.");
  void editor.reshape(pasted.mutations);
  editor.select(pasted.ids);
}

/** The nodes in a text from the clipboard, which may be any pipeline document. The server checks the rest. */
export function readFragment(text: string): Fragment | undefined {
  try {
    const { nodes, edges = [] } = parseJson<Fragment>(text);

    const ids = new Set(nodes.map(({ id }) => id));
    const inner = edges.filter(({ from, to }) => ids.has(nodeOf(from)) && ids.has(nodeOf(to)));
    return nodes.length > 0 && nodes.every(({ id, op }) => typeof id === "string" && typeof op === "string")
      ? { nodes, edges: inner }
      : undefined;
  } catch {
    return undefined;
  }
}

/** Why the mutations would be rejected, or null. */
export async function rejectionOf(editor: Editor, mutations: Mutation[]): Promise<string | null> {
  if (mutations.length === 0) return null;
  await editor.session.settled();
  return api("POST W/pipelines/:pipeline/mutations", { ...editor.at, mutations, dryRun: true }).then(
    () => null,
    (error: unknown) => {
      const [problem] = error instanceof ApiError ? error.problems : [];
      return problem ? `${problem.code === "cycle" ? "" : `At \`${problem.node}\`: `}${problem.message}` : null;
    },
  );
}
