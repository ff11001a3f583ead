import { z } from "zod";
import { getDatasetRows } from "../actions/datasets/rows.ts";
import { perform } from "../actions/perform.ts";
import { getDownloadLink } from "../actions/runs/download-link.ts";
import { getRunRows, traceRunRow } from "../actions/runs/get-rows.ts";
import { whichShape } from "../actions/runs/shapes.ts";
import type { Catalog } from "../pipeline/catalog.ts";
import { Refusal } from "../pipeline/refusal.ts";
import { dataBlock, DATA_NOTICE, fieldsText, fitLines, lines, rowLine } from "./text/data.ts";
import { itemLine } from "./text/results.ts";
import { tool } from "./tool.ts";

const PAGE_CHARS = 20_000;

const which = whichShape.optional();

/** Takes `node.port`, as an edge does. */
function placeOf(run: string, end: string, rows?: z.output<typeof whichShape>) {
  const [node = "", port] = end.split(/\.(.*)/s);
  return { run, node, port, rows };
}

export const datasetLine = ({ name, rows, fields }: Catalog["datasets"][number], most?: number): string =>
  `${name}: ${rows} rows ${fieldsText(fields, most)}`;

export const getRows = tool({
  name: "get_rows",
  title: "Read rows",
  description:
    "A page of a `dataset`, or of a `run` at a `node`: an output's rows, or any node's dropped or failed rows with reasons. A lower limit shows more of each row.",
  effect: "read",
  input: z.object({
    dataset: z.string().optional(),
    run: z.string().optional(),
    node: z.string().optional(),
    which,
    offset: z.int().min(0).optional(),
    limit: z.int().min(1).max(100).default(10),
    link: z.boolean().optional().describe("Give instead a URL that downloads all of a run's rows there."),
  }),
  async run({ dataset, run, node, which: rows, link, ...paging }, context) {
    const place = run && node ? placeOf(run, node, rows) : undefined;
    if (link) {
      if (!place) throw new Refusal(422, "bad_input", "A link needs both `run` and `node`.");
      const { url } = await perform(getDownloadLink, place, context);
      return `${url}\nIt gives JSONL for an hour, with no credentials. Add ?format=csv, parquet or zip for those.`;
    }
    const asked = place
      ? perform(getRunRows, { ...place, ...paging }, context)
      : dataset && perform(getDatasetRows, { name: dataset, ...paging }, context);
    if (!asked) throw new Refusal(422, "bad_input", "Give `dataset`, or both `run` and `node`.");
    const { items, total, offset, fields, ...page } = await asked;
    const chars = Math.max(200, Math.floor(PAGE_CHARS / 6 / items.length));
    const shown = fitLines(
      items.map((item) => itemLine(item, chars)),
      PAGE_CHARS - 3000,
      () => "",
    ).filter(Boolean);
    const end = offset + shown.length;
    return lines(
      `${shown.length} rows of ${total}, from offset ${offset}. Fields: ${fieldsText(fields, 2500)}`,
      "complete" in page && !page.complete && "The run has not finished this node, so there may be more.",
      dataBlock(shown),
      end < total && `More at offset ${end}.`,
      shown.length > 0 && DATA_NOTICE,
    );
  },
});

export const traceRow = tool({
  name: "trace_row",
  title: "Trace a row",
  description: "The source rows, prompts and replies that made one row of a run.",
  effect: "read",
  input: z.object({
    run: z.string(),
    node: z.string(),
    offset: z.int().min(0).describe("Its place, as in get_rows."),
    which,
  }),
  async run({ run, node: end, which: rows, offset }, context) {
    const { row, reason, sources, steps } = await perform(traceRunRow, { ...placeOf(run, end, rows), offset }, context);
    const calls = steps.flatMap(({ node, exchanges }) =>
      exchanges.map(({ request, reply, error }) => ({
        node,
        system: request.system ?? null,
        prompt: request.messages.at(-1)?.content ?? "",
        reply: reply?.text ?? error ?? "",
      })),
    );
    const facts = [
      itemLine({ row, reason }, 600),
      ...sources.slice(0, 5).map((source) => rowLine({ source: source.node, row: source.row }, 400)),
      ...calls.map((call) => rowLine(call, 2000)),
    ];
    return lines(
      `It passed through ${[...new Set(steps.map(({ node }) => node))].join(" → ")}. The row, its sources, then its model calls:`,
      dataBlock(fitLines(facts, PAGE_CHARS, (count) => `…and ${count} more`)),
      DATA_NOTICE,
    );
  },
});
