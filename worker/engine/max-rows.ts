import { nodeOf, outputPort } from "../pipeline/document.ts";
import { Counts, type Counted } from "./counts.ts";
import { manifestOf, NodeFailure } from "./job.ts";
import type { Job, PlannedNode } from "./plan.ts";

const spelled = (rows: number) => rows.toLocaleString("en");

export function assertFits({ id, op, maxRows = Infinity, sidePort }: PlannedNode, rows: number): void {
  if (rows <= maxRows) return;
  const place = sidePort ? ` at \`${sidePort}\`` : "";
  const message = `\`${op}\` handles ${spelled(maxRows)} rows${place}, and would get ${spelled(rows)}: put \`filter\` or \`sample\` before it.`;
  throw new NodeFailure(id, message);
}

export const sourceRows = (job: Pick<Job, "datasets" | "limit">, dataset: string): number =>
  Math.min(manifestOf(job, dataset)?.rows ?? 0, job.limit ?? Infinity);

/**
 * Refuses a run in which a node is sure to get too many rows, going by the stages that have ended. A model node
 * is taken to give at least a row for a row; below any other that is yet to run, the number is not known.
 */
export function assertAllFit(job: Job, stagesDone = 0, counted: Counted = []): void {
  const counts = new Counts().add(counted);
  const least = new Map<string, (port: string) => number>();
  for (const node of job.nodes) {
    const reaching = (port = node.inputs[0]?.port) =>
      (node.inputs.find((input) => input.port === port)?.from ?? []).reduce(
        (sum, end) => sum + least.get(nodeOf(end))!(outputPort(end)),
        0,
      );
    assertFits(node, reaching(node.sidePort));
    const keeps = ["pass", "sort", "task"].includes(node.kind) && node.ports.length === 1;
    const rows = node.kind === "dataset" ? sourceRows(job, node.dataset!) : keeps ? reaching() : 0;
    const ended = node.stage !== undefined && node.stage < stagesDone;
    least.set(node.id, (port) => (ended ? (counts.of(node.id).ports.get(port) ?? 0) : rows));
  }
}
