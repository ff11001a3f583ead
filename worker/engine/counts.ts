export interface NodeCounts {
  in: number;
  /** Input rows that it has finished with. */
  done: number;
  dropped: number;
  failed: number;
  /** Input rows that a `Halt` left unfinished. */
  pending: number;
  /** The rows at each output port. */
  ports: Map<string, number>;
}

/** The same as JSON, where a node may have any name. */
export type Counted = [node: string, Omit<NodeCounts, "ports"> & { ports: [string, number][] }][];

export const rowsOut = ({ ports }: NodeCounts): number => ports.values().reduce((sum, rows) => sum + rows, 0);

export function countOut({ ports }: NodeCounts, port: string, rows = 1): void {
  ports.set(port, (ports.get(port) ?? 0) + rows);
}

/** What became of rows, at each node. */
export class Counts {
  readonly #nodes = new Map<string, NodeCounts>();

  of(node: string): NodeCounts {
    let counts = this.#nodes.get(node);
    if (!counts)
      this.#nodes.set(node, (counts = { in: 0, done: 0, dropped: 0, failed: 0, pending: 0, ports: new Map() }));
    return counts;
  }

  add(counted: Counted): this {
    for (const [node, { ports, ...more }] of counted) {
      const counts = this.of(node);
      for (const name of ["in", "done", "dropped", "failed", "pending"] as const) counts[name] += more[name];
      for (const [port, rows] of ports) countOut(counts, port, rows);
    }
    return this;
  }

  list(): Counted {
    return Array.from(this.#nodes, ([node, counts]) => [node, { ...counts, ports: [...counts.ports] }]);
  }
}
