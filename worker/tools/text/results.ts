import type { Preview, Run } from "../../actions/runs/shapes.ts";
import type { Row } from "../../fields/values.ts";
import { operators } from "../../operators/index.ts";
import { clip, dataBlock, fitLines, lines, rowLine } from "./data.ts";

type Counts = Pick<Run["nodes"][string], "op" | "in" | "out" | "dropped" | "failed" | "ports">;

const portsText = ({ ports }: Counts): string =>
  ports
    ? ` (${Object.entries(ports)
        .map(([port, rows]) => `${port} ${rows}`)
        .join(", ")})`
    : "";

function secondInputText({ op }: Counts): string {
  const port = operators.get(op)?.inputs?.[1];
  return port ? ` (rows at \`${port}\` are looked up, not counted)` : "";
}

const countsText = (id: string, node: Counts): string =>
  `${id}: ${node.in} in${secondInputText(node)}, ${node.out} out${portsText(node)}${node.dropped ? `, ${node.dropped} dropped` : ""}${node.failed ? `, ${node.failed} FAILED` : ""}`;

/** Calls at an unknown price add nothing to `cost`, and must not be reported as free. */
function usageText({ calls, cachedCalls, cost, inputTokens, outputTokens }: Run["usage"]): string {
  const spent = cost === 0 && calls > 0 ? `${inputTokens + outputTokens} tokens` : `$${cost.toFixed(4)}`;
  return calls + cachedCalls > 0 ? ` Model calls: ${calls} made, ${cachedCalls} reused, ${spent}.` : "";
}

const reasonText = (reason: Run["reason"]): string =>
  reason ? ` ${reason.node ? `At \`${reason.node}\`: ` : ""}${clip(reason.message, 600)}` : "";

export interface Item {
  row: Row;
  reason?: string;
}

export const itemLine = ({ row, reason }: Item, chars: number): string =>
  rowLine(reason === undefined ? row : { reason, row }, chars);

/** A few rows of one node, as a titled block. */
export interface Excerpt {
  title: string;
  items: Item[];
}

const excerptsText = (excerpts: Excerpt[]): string =>
  fitLines(
    excerpts
      .filter(({ items }) => items.length > 0)
      .map(({ title, items }) => {
        const rows = items.map((item) => itemLine(item, item.reason === undefined ? 240 : 160));
        const room = Math.max(2000, rows.slice(0, 2).join("\n").length + 2);
        return `${title}:\n${dataBlock(fitLines(rows, room, () => "…"))}`;
      }),
    7000,
    (count) => `…and rows of ${count} more nodes.`,
  ).join("\n");

const tally = (nodes: string[]): string => fitLines(nodes, 3000, (count) => `…and ${count} more nodes.`).join("\n");

export const isGoing = ({ status }: Run): boolean => status === "queued" || status === "running";

export function describeRun(run: Run, excerpts: Excerpt[]): string {
  const going = isGoing(run);
  const left = run.secondsLeft === undefined ? "" : ` About ${Math.ceil(run.secondsLeft)} s left.`;
  const empty = going ? [] : run.outputs.filter((id) => run.nodes[id]?.state === "done" && run.nodes[id].out === 0);
  return lines(
    `Run ${run.id} of v${run.version}: ${run.status}.${reasonText(run.reason)}${usageText(run.usage)}`,
    going && `It goes on by itself; get_run waits for it.${left}`,
    run.limit !== undefined && `It read only the first ${run.limit} rows of each source, and wrote to no dataset.`,
    tally(Object.entries(run.nodes).map(([id, node]) => countsText(id, node))),
    empty.length > 0 && `No rows reached ${empty.join(", ")}: check that this is what the user wants.`,
    excerptsText(excerpts),
  );
}

/** Counts at every node; rows at `shown`; and a dropped or failed row wherever there is one. */
export function describePreview(preview: Preview, shown: string[], rows: number): string {
  const nodes = Object.entries(preview.nodes);
  const read = Object.entries(preview.sources).map(([id, source]) => `${source.read} of ${source.total} rows of ${id}`);
  const marks = (node: Preview["nodes"][string]) =>
    [node.message, node.notChecked && "row counts are checked only in a run", node.fromSample && "from a sample"]
      .filter((mark) => typeof mark === "string")
      .map((mark) => ` (${clip(mark, 300)})`)
      .join("");
  return lines(
    `Preview on ${read.join(", ") || "no rows"}: ${preview.status}.${reasonText(preview.reason)}${usageText(preview.usage)}`,
    tally(nodes.map(([id, node]) => countsText(id, node) + marks(node))),
    excerptsText([
      ...nodes.map(([id, node]) => ({ title: `Failed at ${id}`, items: node.failedRows.slice(0, 2) })),
      ...nodes.map(([id, node]) => ({
        title: `Rows of ${id}`,
        items: shown.includes(id) ? node.after.slice(0, rows) : [],
      })),
      ...nodes.map(([id, node]) => ({ title: `Dropped at ${id}`, items: node.droppedRows.slice(0, 1) })),
    ]),
  );
}
