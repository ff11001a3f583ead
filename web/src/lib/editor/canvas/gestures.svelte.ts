import { createContext } from "svelte";
import { SvelteMap } from "svelte/reactivity";
import { api } from "#lib/api/client.ts";
import { fromEnd, nodeOf, toEnd, type Edge, type Position } from "#worker/pipeline/document.ts";
import type { Mutation } from "#worker/pipeline/mutations.ts";
import type { Editor } from "../state/editor.svelte.ts";
import { rejectionOf, type Slot } from "./commands.ts";
import { link, makeRoom, move, splice } from "./edits.ts";
import { COLUMN, NODE_WIDTH } from "./geometry.ts";

/** The fixed end of an edge that is being drawn. */
export type Anchor = { from: string; to?: undefined } | { to: string; from?: undefined };

/** What is under way on the canvas: an edge being drawn, a node held over an edge, the palette. */
export class Gestures {
  anchor = $state.raw<Anchor>();
  /** The edge that the one being drawn would replace. */
  relinking = $state.raw<Edge>();
  /** The edge that a drop would make. */
  candidate = $state.raw<Edge>();
  /** The edge into which a drop would put what is held. */
  insertion = $state.raw<Edge>();
  /** The ids of the edge that is pointed at, and of the one that was clicked. */
  hovered = $state<string>();
  picked = $state<string>();
  /** The open palette: where its node will go, and where on the screen it was asked for. */
  palette = $state.raw<{ slot: Slot; point?: Position }>();
  /** The nodes at which every port would reject the edge being drawn. */
  closed = $state.raw(new Set<string>());
  /** What a drop here would commit. */
  #proposed = $state.raw<Mutation[]>([]);
  readonly #verdicts = new SvelteMap<string, string | null>();
  readonly #editor: Editor;

  constructor(editor: Editor) {
    this.#editor = editor;
  }

  /** The node at the loose end of the edge being drawn. */
  get aimedAt(): string | undefined {
    return this.candidate && nodeOf(this.anchor?.from === undefined ? this.candidate.from : this.candidate.to);
  }

  /** Why a drop here would be rejected. */
  get rejection(): string | undefined {
    return this.#verdicts.get(JSON.stringify(this.#proposed)) ?? undefined;
  }

  async begin(anchor: Anchor): Promise<void> {
    this.anchor = anchor;
    if (anchor.from === undefined || this.relinking) return;
    const reply = await api("GET W/pipelines/:pipeline/targets", { ...this.#editor.at, from: anchor.from }).catch(
      () => undefined,
    );
    if (this.anchor !== anchor || !reply) return;
    const open = new Set(reply.targets.flatMap(({ to, rejection }) => (rejection ? [] : [nodeOf(to)])));
    open.add(nodeOf(anchor.from));
    this.closed = new Set([...this.#editor.graph.nodes.keys()].filter((id) => !open.has(id)));
  }

  /** The loose end is at a point, and perhaps on a port. Anywhere on a node stands for its first free port. */
  aim(point: Position, handle?: { node: string; port: string }): void {
    const { graph, shown } = this.#editor;
    const { anchor } = this;
    if (!anchor) return;
    const under = graph.boxes.findLast(
      ({ x, y, height }) => point.x >= x && point.x <= x + NODE_WIDTH && point.y >= y && point.y <= y + height,
    );
    const node = handle?.node ?? under?.id;
    let edge: Edge | undefined;
    if (node !== undefined && node !== nodeOf(anchor.from ?? anchor.to)) {
      const { inputs, outputs } = graph.portsOf(node);
      const free = inputs.find((port) => !graph.into(node).some(({ to }) => to === toEnd(node, port)));
      edge =
        anchor.from === undefined
          ? { from: fromEnd(node, handle?.port ?? outputs[0] ?? "out"), to: anchor.to }
          : { from: anchor.from, to: toEnd(node, handle?.port ?? free ?? inputs[0] ?? "in") };
    }
    if (edge?.from === this.candidate?.from && edge?.to === this.candidate?.to) return;
    this.candidate = edge;
    this.#propose(edge ? link(shown, edge, graph.takesMany(edge.to), this.relinking) : []);
  }

  /** A node is being dragged. One with no edges can be dropped into the edge that it is over. */
  hold(node: string, edgeBelow: () => Edge | undefined): void {
    const { graph, shown } = this.#editor;
    const [[input], [output]] = [graph.portsOf(node).inputs, graph.portsOf(node).outputs];
    if (graph.into(node).length + graph.outOf(node).length > 0 || !input || !output) return;
    const edge = edgeBelow();
    if (edge === this.insertion) return;
    this.insertion = edge;
    this.#propose(edge ? splice(shown, edge, { to: toEnd(node, input), from: fromEnd(node, output) }) : []);
  }

  /** Ends the drag of nodes. One that goes into an edge takes a column of its own. */
  drop(moved: { id: string; position: Position }[]): void {
    const { graph, shown } = this.#editor;
    const edge = this.rejection ? undefined : this.insertion;
    const [before, after] = [edge?.from, edge?.to].map((end) => graph.places.get(nodeOf(end ?? "")));
    const [held] = moved;
    if (edge && before && after && held) {
      const x = Math.max(before.x + COLUMN, Math.min(held.position.x, after.x - COLUMN));
      const room = makeRoom(shown, graph.places, nodeOf(edge.to), x);
      void this.#editor.reshape([...room, move(held.id, { x, y: after.y }), ...this.#proposed]);
    } else void this.#editor.reshape(moved.map(({ id, position }) => move(id, position)));
    this.end();
  }

  /** Ends the drawing of an edge. Gives false if it was let go over nothing. */
  connect(): boolean {
    const aimed = this.candidate !== undefined;
    if (aimed) void this.#editor.reshape(this.#proposed);
    this.end();
    return aimed;
  }

  end(): void {
    this.anchor = this.relinking = this.candidate = this.insertion = undefined;
    this.closed = new Set();
    this.#proposed = [];
    this.#verdicts.clear();
  }

  #propose(mutations: Mutation[]): void {
    this.#proposed = mutations;
    const key = JSON.stringify(mutations);
    if (this.#verdicts.has(key)) return;
    this.#verdicts.set(key, null);
    void rejectionOf(this.#editor, mutations).then(
      (reason) => this.#verdicts.has(key) && this.#verdicts.set(key, reason),
    );
  }
}

export const [useGestures, provideGestures] = createContext<Gestures>();
