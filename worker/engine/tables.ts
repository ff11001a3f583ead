import { nodeOf } from "../pipeline/document.ts";
import { manifestOf } from "./job.ts";
import { segment } from "./lineage.ts";
import { nodeIn, type Inlet, type Job, type PlannedNode } from "./plan.ts";
import type { Table } from "./table.ts";

/** Finds the rows at any stored place in a job, given what its steps have written to each sink so far. */
export class Tables {
  readonly #job: Job;
  readonly sink: (name: string) => Table | Promise<Table>;

  constructor(job: Job, sink: Tables["sink"]) {
    this.#job = job;
    this.sink = sink;
  }

  /** The rows at an output port, named as in an edge. Those of an `output` node are the rows that reach it. */
  async leaving(end: string): Promise<Table> {
    const node = nodeIn(this.#job, nodeOf(end));
    return node.stage === undefined
      ? this.reaching({ node: node.id, port: node.inputs[0]?.port ?? "" })
      : this.sink(end);
  }

  /** A row may come by two edges, so those of all but the first get another id. */
  async reaching({ node: id, port }: Inlet): Promise<Table> {
    const node = nodeIn(this.#job, id);
    if (node.dataset !== undefined) return this.#shards(node);
    const from = node.inputs.find((input) => input.port === port)?.from ?? [];
    const tables = await Promise.all(from.map((end) => this.leaving(end)));
    return tables.flatMap((table, edge) =>
      edge === 0
        ? table
        : table.map((part) => ({ ...part, views: [...(part.views ?? []), { suffix: segment(id, edge) }] })),
    );
  }

  #shards({ id, dataset }: PlannedNode): Table {
    const { limit = Infinity } = this.#job;
    const table: Table = [];
    let first = 1;
    for (const { key, rows: held, bytes, exact } of manifestOf(this.#job, dataset)?.shards ?? []) {
      const take = Math.min(held, limit - first + 1);
      if (take > 0)
        table.push({ rows: take, lines: [key, 0, bytes], held, plain: !exact, tags: { node: id, first, take } });
      first += held;
    }
    return table;
  }
}
