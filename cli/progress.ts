import type { Reply } from "../web/src/lib/api/client.ts";

export type Run = Reply<"GET W/runs/:run">;

const WIDTH = 24;
const LINE_EVERY_MS = 10_000;

const count = (rows: number) => rows.toLocaleString("en");

const spend = ({ usage: { calls, cachedCalls, cost } }: Run) =>
  calls + cachedCalls > 0
    ? [
        `${count(calls)} model calls`,
        `${count(cachedCalls)} from the cache`,
        ...(cost > 0 ? [`$${cost.toFixed(4)}`] : []),
      ]
    : [];

function describe(run: Run): string {
  // Sources and outputs do next to nothing, and would flatter the share.
  const nodes = Object.entries(run.nodes).filter(([, { op }]) => op !== "dataset" && op !== "output");
  const shares = nodes.map(([, { state, in: taken, expected }]) =>
    state === "done" ? 1 : expected ? Math.min(taken / expected, 1) : 0,
  );
  const share = shares.reduce((sum, each) => sum + each, 0) / Math.max(nodes.length, 1);
  const [id, node] = nodes.findLast(([, { state, in: taken }]) => state === "running" && taken > 0) ?? [];
  const facts = [
    node ? `${id}: ${count(node.in)} rows` : (run.reason?.message ?? run.status),
    ...(run.secondsLeft ? [`${Math.ceil(run.secondsLeft)} s left`] : []),
    ...spend(run),
  ];
  return `${"█".repeat(Math.floor(share * WIDTH)).padEnd(WIDTH, "░")} ${Math.floor(share * 100)}%  ${facts.join(" · ")}`;
}

/** A bar on a terminal. Elsewhere, such as in CI, a line now and then. */
export class Progress {
  #printedAt = Date.now();

  show(run: Run): void {
    const { stderr } = process;
    if (stderr.isTTY) stderr.write(`\r${describe(run).slice(0, (stderr.columns || 80) - 1)}\x1b[K`);
    else if (Date.now() - this.#printedAt > LINE_EVERY_MS) {
      this.#printedAt = Date.now();
      console.error(describe(run));
    }
  }

  /** Puts the counts of each node in the bar's place. */
  end(run: Run): void {
    if (process.stderr.isTTY) process.stderr.write("\r\x1b[K");
    const rows = Object.entries(run.nodes).map(([id, node]) => [
      id,
      ...[node.in, node.out, node.dropped, node.failed].map(count),
    ]);
    const width = Math.max(4, ...Object.keys(run.nodes).map((id) => id.length));
    for (const [id = "", ...cells] of [["node", "in", "out", "dropped", "failed"], ...rows]) {
      console.error(id.padEnd(width) + cells.map((cell) => cell.padStart(12)).join(""));
    }
    console.error([run.status, ...spend(run)].join(" · ") + (run.reason ? `\n${run.reason.message}` : ""));
  }
}
