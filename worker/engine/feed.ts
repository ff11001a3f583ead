import type { Admission } from "./admission.ts";
import type { Flow, Turn, Writes } from "./flow.ts";
import type { Item } from "./item.ts";
import type { Output } from "./output.ts";
import { rest, tired } from "./pace.ts";
import { STOPPED } from "./stage.ts";
import { rowOf, type StoredRow } from "./table.ts";

const itemOf = (stored: StoredRow): Item => ({
  id: stored.id,
  trail: stored.trail,
  row: rowOf(stored),
  line: stored.line,
});

async function write(writes: Writes, out: Output): Promise<void> {
  for (const each of writes.splice(0)) {
    if (Array.isArray(each)) await write(each, out);
    else each();
    if (out.full) await out.flush();
  }
}

export async function feedRules(flow: Flow, rows: StoredRow[], out: Output): Promise<void> {
  for (let at = 0; at < rows.length; at++) {
    flow.push(itemOf(rows[at]!));
    if (out.full) await write(flow.backlog, out);
    if (out.full) await out.flush();
    if (at % 16 === 15 && tired()) await rest();
  }
}

/** Takes a row through the flow, and gives the time that its calls took. It never rejects. */
async function follow(flow: Flow, stored: StoredRow, writes: Writes): Promise<number> {
  if (flow.abandoned) return 0;
  const turn: Turn = { writes, waits: [], served: [] };
  try {
    flow.push(itemOf(stored), turn);
  } catch (error) {
    flow.fail(error);
  }
  for (const wait of turn.waits) await wait;
  return turn.served.reduce((sum, milliseconds) => sum + milliseconds, 0);
}

/** Rows go on their own, as they are admitted or else one by one, and are written in order. */
export async function feedWaiting(flow: Flow, rows: StoredRow[], out: Output, admission?: Admission): Promise<void> {
  const writes = rows.map((): Writes => []);
  const start = (at: number) => follow(flow, rows[at]!, writes[at]!);
  const started = admission && rows.map((_, at) => admission.admit(() => start(at)));
  for (let at = 0; at < rows.length; at++) {
    await flow.unlessAbandoned(started?.[at] ?? start(at));
    await write(writes[at]!, out);
    if (tired()) await rest();
  }
  if (flow.abandoned) out.result.halt = STOPPED;
}
