import type { Item } from "#lib/api/client.ts";
import { inputPort, nodeOf, outputPort, type Edge, type Pipeline } from "#worker/pipeline/document.ts";
import type { Checked } from "#worker/pipeline/protocol.ts";
import { heightOf, type Box, type Ports } from "../canvas/geometry.ts";
import { arrange, place, type Places } from "../canvas/layout.ts";

export type Operator = Item<"GET /api/operators">;

interface Source {
  readonly shown: Pipeline;
  readonly checked: Checked;
  readonly operators: Map<string, Operator>;
}

const NO_PORTS: Ports = { inputs: [], outputs: [] };

/** What the canvas derives from the pipeline on show: look-ups, ports and places. */
export class Graph {
  readonly #source: Source;
  /** Where each node last was while it had no position of its own. */
  readonly #remembered: Places = new Map();
  #arranged = { shape: "", places: new Map() as Places };

  constructor(source: Source) {
    this.#source = source;
  }

  readonly nodes = $derived.by(() => new Map(this.#source.shown.nodes.map((node) => [node.id, node])));
  readonly #incoming = $derived.by(() => Map.groupBy(this.#source.shown.edges, (edge) => nodeOf(edge.to)));
  readonly #outgoing = $derived.by(() => Map.groupBy(this.#source.shown.edges, (edge) => nodeOf(edge.from)));
  readonly problems = $derived.by(() => Map.groupBy(this.#source.checked.problems, ({ node }) => node));
  readonly schemas = $derived.by(() => new Map(Object.entries(this.#source.checked.schemas)));

  /** A port that an edge uses is drawn even if the operator has no such port, so that the edge can be removed. */
  readonly #ports = $derived.by(() => {
    const entries = this.#source.shown.nodes.map(({ id }): [string, Ports] => {
      const op = this.operatorOf(id);
      const known = this.schemas.get(id)?.outputs;
      const inputs = [...(op?.inputs ?? []), ...this.into(id).map(({ to }) => inputPort(to))];
      const declared = known ? Object.keys(known) : (op?.outputs ?? []);
      const outputs = [...declared, ...this.outOf(id).map(({ from }) => outputPort(from))];
      return [id, { inputs: [...new Set(inputs)], outputs: [...new Set(outputs)] }];
    });
    return new Map(entries);
  });

  readonly places = $derived.by(() => {
    const pipeline = this.#source.shown;
    const places = pipeline.nodes.some(({ position }) => position)
      ? place(pipeline, this.#remembered, this.heightOf)
      : this.#arrange(pipeline);
    for (const { id, position } of pipeline.nodes) {
      const at = places.get(id);
      if (at && !position) this.#remembered.set(id, at);
    }
    return places;
  });

  readonly boxes = $derived.by(() =>
    Array.from(this.places, ([id, at]): Box & { id: string } => ({ id, ...at, height: this.heightOf(id) })),
  );

  readonly heightOf = (id: string): number => heightOf(this.portsOf(id));

  portsOf(id: string): Ports {
    return this.#ports.get(id) ?? NO_PORTS;
  }

  operatorOf(id: string): Operator | undefined {
    return this.#source.operators.get(this.nodes.get(id)?.op ?? "");
  }

  into(id: string): Edge[] {
    return this.#incoming.get(id) ?? [];
  }

  outOf(id: string): Edge[] {
    return this.#outgoing.get(id) ?? [];
  }

  takesMany(end: string): boolean {
    const op = this.operatorOf(nodeOf(end));
    return Boolean(op?.manyInputs) && op?.inputs[0] === inputPort(end);
  }

  #arrange(pipeline: Pipeline): Places {
    const shape = JSON.stringify([pipeline.nodes.map(({ id }) => [id, this.heightOf(id)]), pipeline.edges]);
    if (shape !== this.#arranged.shape) this.#arranged = { shape, places: arrange(pipeline, this.heightOf) };
    return this.#arranged.places;
  }
}
