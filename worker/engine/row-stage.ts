import { nodeOf } from "../pipeline/document.ts";
import type { Logic, LookupLogic } from "../pipeline/logic.ts";
import { Admission } from "./admission.ts";
import { feedRules, feedWaiting } from "./feed.ts";
import { Flow, type Fused } from "./flow.ts";
import { blame, messageOf, NodeFailure, settingOf } from "./job.ts";
import { withNote } from "./lineage.ts";
import { assertFits } from "./max-rows.ts";
import { limiter, once, rest, tired } from "./pace.ts";
import { nodeIn, type Job, type RowStage } from "./plan.ts";
import { bytesPerRow, RULE_SHARD_BYTES, RULE_STEPS, shardsOf, sliceReader, type Shard } from "./shards.ts";
import type { StageRun } from "./stage.ts";
import { readTable, rowOf, rowsIn, type StoredRow, type Table } from "./table.ts";
import { collectorOf } from "./whole/index.ts";

/** Enough rows to keep 256 calls going, while a shard waits for its slowest row. */
const CALL_STEPS = 12;
const CALL_SHARD_ROWS = 100;
const CALL_SHARD_BYTES = 2 ** 19;
const CALLS_AT_ONCE = CALL_STEPS * CALL_SHARD_ROWS;
const FILE_SHARD_ROWS = 8;
const LIKELY_CONCURRENCY = 32;
/** A step that writes each row to many places takes fewer, so that its list of them stays small. */
const MANY_PLACES = 8;

/** Shards are sized by bytes for rules, and by calls for models (R4). */
function cut({ stored }: Job, { work, nodes }: RowStage, table: Table): { shards: Shard[]; width: number } {
  if (work === "rules" || work === "lookup") {
    const share = MANY_PLACES / stored.filter((end) => nodes.includes(nodeOf(end))).length;
    const rows = share < 1 ? Math.ceil((share * RULE_SHARD_BYTES) / bytesPerRow(table)) : Infinity;
    return { shards: shardsOf(table, RULE_SHARD_BYTES, rows), width: RULE_STEPS };
  }
  const fitting = Math.max(1, Math.floor(CALL_SHARD_BYTES / bytesPerRow(table)));
  const rows = Math.min(fitting, work === "files" ? FILE_SHARD_ROWS : CALL_SHARD_ROWS);
  return { shards: shardsOf(table, Infinity, rows), width: work === "files" ? 2 : CALL_STEPS };
}

async function fillLookup(run: StageRun, node: string, logic: LookupLogic): Promise<void> {
  const table = await run.tables.reaching({ node, port: logic.port });
  assertFits(nodeIn(run.job, node), rowsIn(table));
  for await (const rows of readTable(run.store, table)) {
    for (const stored of rows) {
      try {
        logic.add(rowOf(stored), stored.id);
      } catch (error) {
        throw new NodeFailure(node, `Row ${stored.id} at \`${logic.port}\`: ${messageOf(error)}`);
      }
      if (tired()) await rest();
    }
  }
}

async function fuse(run: StageRun, stage: RowStage): Promise<Fused> {
  const logics = new Map<string, Logic>();
  for (const node of new Set([...stage.nodes, ...stage.collects.map((inlet) => inlet.node)])) {
    const logic = await run.logic(node);
    if (logic.kind === "lookup") await fillLookup(run, node, logic);
    logics.set(node, logic);
  }
  return {
    stage,
    logics,
    limiters: new Map(stage.nodes.map((node) => [node, limiter(nodeIn(run.job, node).atOnce ?? CALLS_AT_ONCE)])),
    collector(inlet, out, step) {
      const rank = nodeIn(run.job, inlet.node).inputs.findIndex(({ port }) => port === inlet.port);
      const counts = out.counts.of(inlet.node);
      const collect = collectorOf(logics.get(inlet.node)!, { ...inlet, rank, step, out });
      return (item) => {
        if (rank === 0) counts.in++;
        try {
          collect(item);
        } catch (error) {
          throw blame(inlet.node, error);
        }
      };
    },
  };
}

function admissionFor({ job, runtime }: StageRun, { work, nodes }: RowStage): Admission | undefined {
  if (work === "rules" || work === "lookup") return undefined;
  const params = nodes.map((node) => settingOf(job, node).params);
  if (job.sample || work === "files" || params.some(({ batch }) => batch)) return new Admission(Infinity);
  const endpoints = new Set(params.map(({ model }) => model).filter((model) => typeof model === "string"));
  return new Admission(
    [...endpoints].reduce((sum, name) => sum + (runtime.concurrency?.(name) ?? LIKELY_CONCURRENCY), 0),
  );
}

export async function runRowStage(run: StageRun, stage: RowStage): Promise<void> {
  const { shards, width } = cut(run.job, stage, await run.tables.reaching(stage.reads));
  const read = sliceReader(run.store);
  const fused = once(() => fuse(run, stage));
  const admission = admissionFor(run, stage);
  await run.steps(shards, width, async ({ slices }, out, step) => {
    const flow = new Flow(run, await fused(), out, step);
    if (stage.work === "rules") {
      for (const slice of slices) await feedRules(flow, await read(slice), out);
      return;
    }
    const rows: StoredRow[] = [];
    for (const slice of slices) for (const stored of await read(slice)) rows.push(stored);
    const noted = admission
      ? rows.map((row) => ({ ...row, trail: withNote(row.trail, { stage: run.index, step }) }))
      : rows;
    const abandon = () => flow.abandon();
    run.signal.addEventListener("abort", abandon);
    try {
      if (run.signal.aborted) abandon();
      await feedWaiting(flow, noted, out, admission);
    } finally {
      abandon();
      run.signal.removeEventListener("abort", abandon);
    }
  });
}
