import { keyOf } from "../../fields/order.ts";
import type { JoinLogic } from "../../pipeline/logic.ts";
import { lineOf } from "../item.ts";
import { madeOf } from "../lineage.ts";
import type { Output } from "../output.ts";
import { once, rest, tired } from "../pace.ts";
import { RULE_STEPS } from "../shards.ts";
import { readLines, type Span } from "../table.ts";
import type { Barrier, Collecting } from "./barrier.ts";
import { byText, Group, hold, rankOf, regroup, verdictOf, type Emit, type Held } from "./keyed.ts";
import { collectEntries, entriesAt } from "./sort.ts";
import { entryOf, type Entry, type Order } from "./spill.ts";

/** Up to this much at the second port is held in memory, which spares the first port's rows both sorts. */
const SMALL = { bytes: 4 * 2 ** 20, blobs: 200 };

/** The second port's rows of a key are held, and the first port's then stream past them. */
const matchesFirst: Order<string> = (a, b) => byText(a.key, b.key) || rankOf(b) - rankOf(a) || a.at - b.at;

export const collectSides = (logic: JoinLogic, place: Collecting) =>
  collectEntries(place, matchesFirst, (item) => {
    const key = logic.key(item.row, place.port);
    return key === null && place.rank > 0 ? undefined : { key: keyOf(key), line: lineOf(item) };
  });

function combiner(logic: JoinLogic, barrier: Barrier, emit: Emit, out: Output) {
  return async (entry: Entry<string>, matches: Held[]): Promise<void> => {
    const left = hold(barrier, entry);
    let index = 0;
    for (const { outcome, match } of logic.combine(left.row, matches)) {
      emit(left.at, index, outcome, match ? madeOf(barrier.node.id, index, [left, match as Held]) : left, left.line);
      index++;
      if (out.full) await out.flush();
    }
  };
}

function joinSmall(logic: JoinLogic, barrier: Barrier): Promise<void> {
  const { run, node } = barrier;
  const read = async (span: Span) =>
    (await readLines(run.store, span)).map(entryOf<string>).toSorted((a, b) => a.at - b.at);
  const matchesByKey = once(async () => {
    const entries = (await Promise.all(entriesAt(barrier, 1).map(read))).flat();
    return Map.groupBy(
      entries.map((entry) => hold(barrier, entry)),
      ({ key }) => key,
    );
  });
  return run.steps(entriesAt(barrier, 0), RULE_STEPS, async (span, out) => {
    const matches = await matchesByKey();
    const emit: Emit = (_at, _index, outcome, tag, line) => {
      const verdict = verdictOf(barrier, outcome);
      out.settle(node.id, verdict, tag, verdict.row ? JSON.stringify(verdict.row) : line);
    };
    const combine = combiner(logic, barrier, emit, out);
    for (const entry of await read(span)) {
      await combine(entry, matches.get(entry.key) ?? []);
      if (tired()) await rest();
    }
  });
}

export function runJoin(logic: JoinLogic, barrier: Barrier): Promise<void> {
  const right = entriesAt(barrier, 1);
  const bytes = right.reduce((sum, [, , length]) => sum + length, 0);
  if (bytes <= SMALL.bytes && right.length <= SMALL.blobs) return joinSmall(logic, barrier);
  return regroup(barrier, matchesFirst, (emit, out) => {
    const matches = new Group();
    const combine = combiner(logic, barrier, emit, out);
    return {
      add(entry) {
        if (rankOf(entry) === 0) return combine(entry, matches.members);
        if (!logic.firstMatchOnly || matches.members.length === 0) matches.add(hold(barrier, entry));
        return undefined;
      },
      end: () => void matches.take(),
    };
  });
}
