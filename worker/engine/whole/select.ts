import { Fatal, Verdict, type PickLogic, type SelectLogic } from "../../pipeline/logic.ts";
import { failure } from "../item.ts";
import { messageOf } from "../job.ts";
import { once, rest, tired } from "../pace.ts";
import { readTable, rowOf, rowsIn } from "../table.ts";
import type { Barrier } from "./barrier.ts";
import { applyMask } from "./mask.ts";

export function runPick(logic: PickLogic, barrier: Barrier): Promise<void> {
  let pick: ReturnType<PickLogic["picker"]>;
  let next = Infinity;
  return applyMask(barrier, ({ start, rows }, _index, out) => {
    out.counts.of(barrier.node.id).in += rows;
    // After a crash or a failed try, the picker is brought to where this step begins.
    if (next > start) [pick, next] = [logic.picker(rowsIn(barrier.input)), 0];
    for (; next < start; next++) pick();
    return () => {
      next++;
      const picked = pick();
      return typeof picked === "object" ? new Verdict("route", picked.port) : picked;
    };
  });
}

async function selectAll(logic: SelectLogic, { run, node, input }: Barrier): Promise<(true | string | Verdict)[]> {
  const keys: unknown[] = [];
  const failures: (Verdict | undefined)[] = [];
  for await (const rows of readTable(run.store, input)) {
    for (const stored of rows) {
      try {
        keys.push(logic.key(rowOf(stored)));
        failures.push(undefined);
      } catch (error) {
        failures.push(failure(node.id, error));
      }
      if (tired()) await rest();
    }
  }
  try {
    const verdicts = (await logic.select(keys)).values();
    return failures.map((failed) => failed ?? verdicts.next().value!);
  } catch (error) {
    throw new Fatal(messageOf(error));
  }
}

export function runSelect(logic: SelectLogic, barrier: Barrier): Promise<void> {
  const select = once(() => selectAll(logic, barrier));
  return applyMask(barrier, async ({ rows }, _index, out) => {
    out.counts.of(barrier.node.id).in += rows;
    const verdicts = await select();
    return (position) => verdicts[position]!;
  });
}
