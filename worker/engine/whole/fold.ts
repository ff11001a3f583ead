import { keyOf } from "../../fields/order.ts";
import { parseJson, type Row, type Value } from "../../fields/values.ts";
import type { FoldLogic, Verdict } from "../../pipeline/logic.ts";
import { failure } from "../item.ts";
import { madeOf, MAX_PARENTS } from "../lineage.ts";
import type { Barrier, Collecting } from "./barrier.ts";
import { byKey, regroup } from "./keyed.ts";
import { collectEntries, entriesAt } from "./sort.ts";
import { runSource } from "./source.ts";
import type { Entry } from "./spill.ts";

export const collectParts = (logic: FoldLogic, place: Collecting) =>
  collectEntries(place, byKey, ({ row }) => {
    const key = logic.key(row);
    return { key: keyOf(key), line: JSON.stringify([key, logic.part(row)]) };
  });

export function runFold(logic: FoldLogic, barrier: Barrier): Promise<void> {
  const { id, inputs } = barrier.node;
  const { ofNothing } = logic;
  if (ofNothing && entriesAt(barrier, 0).length === 0)
    return runSource({ kind: "source", rows: () => [ofNothing] }, barrier);
  return regroup(barrier, byKey, (emit) => {
    let group:
      | { key: Value; state?: unknown; failed?: Verdict; parents: (Entry<string> & { port: string })[]; total: number }
      | undefined;
    return {
      add(entry) {
        const [key, part] = parseJson<[Value, Value]>(entry.line);
        group ??= { key, parents: [], total: 0 };
        if (group.total++ < MAX_PARENTS) group.parents.push({ ...entry, port: inputs[0]!.port });
        try {
          if (group.total === 1) group.state = logic.start(key);
          if (!group.failed) logic.add(group.state, part);
        } catch (error) {
          group.failed = failure(id, error);
        }
      },
      end() {
        const { key, state, failed, parents, total } = group!;
        let outcome: Row | Verdict;
        try {
          outcome = failed ?? logic.finish(state);
        } catch (error) {
          outcome = failure(id, error);
        }
        emit(parents[0]!.at, 0, outcome, madeOf(id, 0, parents, total), JSON.stringify({ key, rows: total }));
        group = undefined;
      },
    };
  });
}
