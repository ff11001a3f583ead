import type { Logic, LookupLogic } from "../pipeline/logic.ts";
import { Flow, type Fused, type Item, type Turn, type Writes } from "./flow.ts";
import { blame, messageOf, NodeFailure } from "./job.ts";
import { withNote } from "./lineage.ts";
import { assertFits } from "./max-rows.ts";
import type { Output } from "./output.ts";
import { limiter, once, rest, tired } from "./pace.ts";
import { nodeIn, type RowStage } from "./plan.ts";
import { bytesPerRow, RULE_SHARD_BYTES, RULE_STEPS, shardsOf, sliceReader, type Shard } from "./shards.ts";
import { STOPPED, type StageRun } from "./stage.ts";
import { readTable, rowOf, rowsIn, type StoredRow, type Table } from "./table.ts";
import { collectorOf } from "./whole/index.ts";

/** Enough rows to keep 256 calls going, while a shard waits for its slowest row. */
const CALL_STEPS = 12;
const CALL_SHARD_ROWS = 100;
const CALL_SHARD_BYTES = 2 ** 19;
const CALLS_AT_ONCE = CALL_STEPS * CALL_SHARD_ROWS;
const FILE_SHARD_ROWS = 8;

/** Shards are sized by bytes for rules, and by calls for models (R4). */
function cut({ work }: RowStage, table: Table): { shards: Shard[]; width: number } {
  if (work === "rules" || work === "lookup") return { shards: shardsOf(table, RULE_SHARD_BYTES), width: RULE_STEPS };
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
        counts.in++;
        try {
          collect(item);
        } catch (error) {
          throw blame(inlet.node, error);
        }
      };
    },
  };
}

const itemOf = (stored: StoredRow, trail = stored.trail): Item => ({
  id: stored.id,
  trail,
  row: rowOf(stored),
  line: stored.line,
});

async function pushAll(flow: Flow, rows: StoredRow[], out: Output): Promise<void> {
  for (let at = 0; at < rows.length; at++) {
    flow.push(itemOf(rows[at]!));
    if (out.full) await out.flush();
    if (at % 16 === 15 && tired()) await rest();
  }
}

async function write(writes: Writes, out: Output): Promise<void> {
  for (const each of writes.splice(0)) {
    if (Array.isArray(each)) await write(each, out);
    else each();
    if (out.full) await out.flush();
  }
}

/** Starts `together` rows at a time, so that none waits for its neighbours between calls, and writes them in order. */
async function pushWaiting(
  flow: Flow,
  items: Item[],
  together: number,
  out: Output,
  signal: AbortSignal,
): Promise<void> {
  const stop = Promise.withResolvers<void>();
  const abandon = () => {
    flow.abandoned = true;
    stop.resolve();
  };
  signal.addEventListener("abort", abandon);
  try {
    if (signal.aborted) abandon();
    while (items.length > 0 && !flow.abandoned) {
      const turns = items.splice(0, together).map((item) => {
        const turn: Turn = { writes: [], waits: [] };
        flow.push(item, turn);
        return turn;
      });
      for (const { waits, writes } of turns) {
        for (const wait of waits) await Promise.race([wait, stop.promise]);
        if (flow.errors.length > 0) throw flow.errors[0];
        await write(writes, out);
      }
      if (tired()) await rest();
    }
    if (flow.abandoned) out.result.halt = { ...STOPPED };
  } finally {
    flow.abandoned = true;
    signal.removeEventListener("abort", abandon);
  }
}

export async function runRowStage(run: StageRun, stage: RowStage): Promise<void> {
  const { shards, width } = cut(stage, await run.tables.reaching(stage.reads));
  const read = sliceReader(run.store);
  const fused = once(() => fuse(run, stage));
  await run.steps(shards, width, async ({ slices }, out, step) => {
    const flow = new Flow(run, await fused(), out, step);
    if (stage.work === "rules") {
      for (const slice of slices) await pushAll(flow, await read(slice), out);
      return;
    }
    const items: Item[] = [];
    for (const slice of slices) {
      for (const stored of await read(slice)) {
        items.push(
          itemOf(stored, stage.work === "lookup" ? stored.trail : withNote(stored.trail, { stage: run.index, step })),
        );
      }
    }
    await pushWaiting(flow, items, stage.work === "lookup" ? 16 : Infinity, out, run.runtime.signal);
  });
}
