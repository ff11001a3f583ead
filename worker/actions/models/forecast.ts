import type { z } from "zod";
import { MOST_TEXTS } from "../../models/client.ts";
import { BATCH_DISCOUNT, costOf, plainUsage, weightOf, noTally } from "../../models/cost.ts";
import type { Endpoint } from "../../models/endpoint.ts";
import { operators } from "../../operators/index.ts";
import { inOrder, inputPort, nodeOf, outputPort, type Pipeline, type PipelineNode } from "../../pipeline/document.ts";
import type { Preview } from "../runs/shapes.ts";
import type { estimateShape } from "./shapes.ts";

/** For an endpoint that does not state its limit. */
const ASSUMED_CONCURRENCY = 32;

/** The parameter of each operator that keeps a fixed number of rows, however many it gets. */
const FIXED_SIZE = new Map([
  ["sample", "rows"],
  ["diverse_sample", "n"],
]);

type Sample = Pick<Preview, "nodes" | "sources">;
type Tried = Preview["nodes"][string];
type NodeForecast = z.output<typeof estimateShape>["nodes"][string];

const total = <T>(items: T[], of: (item: T) => number): number => items.reduce((sum, item) => sum + of(item), 0);

const names = (ids: Iterable<string>): string => Array.from(ids, (id) => `\`${id}\``).join(", ");

/** How many rows each node is likely to get in a run, scaled up from what the preview's rows did. */
function expectedRows(pipeline: Pipeline, preview: Sample, limit = Number.POSITIVE_INFINITY) {
  const incoming = Map.groupBy(pipeline.edges, (edge) => nodeOf(edge.to));
  const flows = new Map<string, { rows: number; out: number; sampled: number }>();
  for (const { id, op, params } of inOrder(pipeline)) {
    const tried = preview.nodes[id];
    const edges = incoming.get(id) ?? [];
    if (!tried) continue;
    const main = edges.filter(({ to }) => inputPort(to) === "in");
    const feeds = (main.length > 0 ? main : edges).map(({ from }) => {
      const { after = [], out = 0 } = preview.nodes[nodeOf(from)] ?? {};
      const share = after.length > 0 ? after.filter(({ port }) => port === outputPort(from)).length / after.length : 1;
      return { seen: out * share, expected: (flows.get(nodeOf(from))?.out ?? 0) * share };
    });
    const source = Object.hasOwn(preview.sources, id) ? Math.min(preview.sources[id]!.total, limit) : undefined;
    const rows = source ?? total(feeds, ({ expected }) => expected);
    const sampled = Math.round(total(feeds, ({ seen }) => seen)) - tried.pending;
    const fixed = params[FIXED_SIZE.get(op) ?? ""];
    const out = typeof fixed === "number" ? Math.min(fixed, rows) : sampled > 0 ? (rows * tried.out) / sampled : rows;
    flows.set(id, { rows, out, sampled });
  }
  return flows;
}

function forecastOf(
  { op, params }: PipelineNode,
  { exchanges }: Tried,
  endpoint: Endpoint,
  rows: number,
  sampled: number,
): NodeForecast {
  const made = exchanges.map(({ exchange }) => exchange);
  const times = sampled > 0 ? rows / sampled : 0;
  const together = operators.get(op)?.family === "embeddings" ? MOST_TEXTS : 1;
  const { price, maxConcurrency } = endpoint;
  const calls = Math.ceil((made.length * times) / together - 1e-9);
  const latency = total(made, ({ milliseconds }) => milliseconds) / 1000 / (made.length || 1);
  const cost = price && total(made, (one) => costOf(plainUsage(one.inputTokens, one.outputTokens), price));
  return {
    rows: Math.round(rows),
    sampled,
    calls,
    inputTokens: Math.round(total(made, ({ inputTokens }) => inputTokens) * times),
    outputTokens: Math.round(total(made, ({ outputTokens }) => outputTokens) * times),
    cost: cost && cost * times * (params.batch ? BATCH_DISCOUNT : 1),
    seconds: latency * Math.max(1, calls / (maxConcurrency ?? ASSUMED_CONCURRENCY)),
  };
}

/** A whole run's calls, tokens, cost and time, from a preview that lists all its rows. */
export function forecast(pipeline: Pipeline, preview: Sample, endpoints: Endpoint[], limit?: number) {
  const flows = expectedRows(pipeline, preview, limit);
  const parts = inOrder(pipeline).flatMap((node) => {
    const [tried, flow] = [preview.nodes[node.id], flows.get(node.id)];
    const endpoint = endpoints.find(({ name }) => name === node.params.model);
    if (!tried || !flow || !endpoint) return [];
    return [{ node, tried, endpoint, ...forecastOf(node, tried, endpoint, flow.rows, flow.sampled) }];
  });

  const notes: string[] = [];
  const note = (when: (part: (typeof parts)[number]) => unknown, say: (ids: string) => string) => {
    const ids = parts.filter(when).map(({ node }) => node.id);
    if (ids.length > 0) notes.push(say(names(ids)));
  };
  note(
    ({ tried }) => tried.exchanges.length === 0,
    (ids) => `The preview got no reply at ${ids}, so the figures leave out what is spent there.`,
  );
  note(
    ({ tried }) => tried.fromSample,
    (ids) => `The rows that reach ${ids} were judged from a sample, and may be more or fewer.`,
  );
  note(
    ({ cost }) => cost === null,
    (ids) => `The price is unknown at ${ids}. A million such tokens count as $0.50 against the budget.`,
  );
  note(
    ({ node }) => node.params.batch,
    (ids) => `The time leaves out the Message Batches of ${ids}, which can take 24 hours each.`,
  );
  note(
    ({ endpoint }) => !endpoint.maxConcurrency,
    (ids) => `The time assumes ${ASSUMED_CONCURRENCY} calls at once at ${ids}.`,
  );

  const tokens = (some: typeof parts) => total(some, ({ inputTokens, outputTokens }) => inputTokens + outputTokens);
  const unpriced = parts.filter(({ cost }) => cost === null);
  const cost = total(parts, (part) => part.cost ?? 0);
  const byEndpoint = Map.groupBy(
    parts.filter(({ node }) => !node.params.batch),
    ({ endpoint }) => endpoint.name,
  );
  return {
    calls: total(parts, ({ calls }) => calls),
    inputTokens: total(parts, ({ inputTokens }) => inputTokens),
    outputTokens: total(parts, ({ outputTokens }) => outputTokens),
    cost: unpriced.length > 0 ? null : cost,
    againstBudget: weightOf({ ...noTally(), cost, unpricedTokens: tokens(unpriced) }),
    // Endpoints work side by side, and the nodes of one share its slots.
    seconds: Math.max(0, ...Array.from(byEndpoint.values(), (some) => total(some, ({ seconds }) => seconds))),
    nodes: Object.fromEntries(parts.map(({ node, tried: _, endpoint: __, ...figures }) => [node.id, figures])),
    notes,
  };
}
