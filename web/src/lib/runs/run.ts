import type { Item, Reply } from "../api/client.ts";
import { compact, count, money } from "../format.ts";

export type Run = Reply<"GET W/runs/:run">;
export type RunListing = Item<"GET W/runs">;

export const isGoing = ({ status }: RunListing): boolean => status === "queued" || status === "running";

export const hasEnded = (run: RunListing): boolean => !isGoing(run) && run.status !== "paused";

export const elapsed = ({ startedAt, endedAt }: RunListing): number | undefined =>
  startedAt && (endedAt ?? Date.now()) - startedAt;

/** The rows read. Of several sources each is named, since one that is only looked up is neither passed on nor dropped. */
export function rowsRead({ rows, nodes }: Run): string {
  const sources = Object.entries(nodes).filter(([, { op }]) => op === "dataset" || op === "seed");
  if (sources.length < 2) return `${count(rows.in)} in`;
  if (sources.length > 3) return `${count(rows.in)} in, over ${sources.length} sources`;
  return `${count(rows.in)} in (${sources.map(([id, node]) => `${id}: ${count(node.in)}`).join("; ")})`;
}

/** Dollars, or tokens where no price is known. */
export function spent({ calls, cost, inputTokens, outputTokens }: RunListing["usage"]): string {
  return cost === 0 && calls > 0 ? `${compact(inputTokens + outputTokens)} tokens` : money(cost);
}

/** One list of a node's rows. */
export interface RowsAt {
  workspace: string;
  run: string;
  node: string;
  rows: "output" | "dropped" | "failed";
  port?: string;
}
