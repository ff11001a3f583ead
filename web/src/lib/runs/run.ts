import type { Item, Reply } from "../api/client.ts";
import { compact, money } from "../format.ts";

export type Run = Reply<"GET W/runs/:run">;
export type RunListing = Item<"GET W/runs">;
export type RunNode = Run["nodes"][string];

export const isGoing = ({ status }: RunListing): boolean => status === "queued" || status === "running";

export const hasEnded = (run: RunListing): boolean => !isGoing(run) && run.status !== "paused";

export const elapsed = ({ startedAt, endedAt }: RunListing): number | undefined =>
  startedAt && (endedAt ?? Date.now()) - startedAt;

/** Dollars, or tokens where no price is known. */
export function spent({ calls, cost, inputTokens, outputTokens }: RunListing["usage"]): string {
  return cost === 0 && calls > 0 ? `${compact(inputTokens + outputTokens)} tokens` : money(cost);
}

function shareDone({ state, in: seen, expected }: RunNode): number {
  if (state === "running") return expected ? Math.min(1, seen / expected) : 0;
  return state === "done" ? 1 : 0;
}

/** From 0 to 1. Nodes that call a model take nearly all of the time, so they count for more. */
export function progressOf({ nodes }: Run): number {
  const weight = (node: RunNode) => (node.usage ? 50 : 1);
  const sum = (of: (node: RunNode) => number) => Object.values(nodes).reduce((total, node) => total + of(node), 0);
  return sum((node) => weight(node) * shareDone(node)) / (sum(weight) || 1);
}

/** One list of a node's rows. */
export interface RowsAt {
  workspace: string;
  run: string;
  node: string;
  rows: "output" | "dropped" | "failed";
  port?: string;
}
