import type { Logic } from "../../pipeline/logic.ts";
import type { Item } from "../item.ts";
import { assertFits } from "../max-rows.ts";
import { nodeIn } from "../plan.ts";
import type { StageRun } from "../stage.ts";
import { rowsIn } from "../table.ts";
import type { Barrier, Collecting } from "./barrier.ts";
import { collectHashes, runDistinct } from "./distinct.ts";
import { collectParts, runFold } from "./fold.ts";
import { collectMembers, runGroup } from "./group.ts";
import { collectSides, runJoin } from "./join.ts";
import { runPick, runSelect } from "./select.ts";
import { collectBands, runSimilar } from "./similar.ts";
import { collectSorted, runSort } from "./sort.ts";
import { runSource } from "./source.ts";

/** What the stage above a barrier does with each row that reaches it. */
export function collectorOf(logic: Logic, place: Collecting): (item: Item) => void {
  switch (logic.kind) {
    case "distinct":
      return collectHashes(logic, place);
    case "similar":
      return collectBands(logic, place);
    case "sort":
      return collectSorted(logic, place);
    case "fold":
      return collectParts(logic, place);
    case "group":
      return collectMembers(logic, place);
    case "join":
      return collectSides(logic, place);
    default:
      throw new Error(`A ${logic.kind} node collects nothing.`);
  }
}

export async function runWholeStage(run: StageRun, id: string): Promise<void> {
  const node = nodeIn(run.job, id);
  const logic = await run.logic(id);
  const input = await run.tables.reaching({ node: id, port: node.inputs[0]?.port ?? "" });
  assertFits(node, rowsIn(input));
  const barrier: Barrier = { run, node, input };
  switch (logic.kind) {
    case "source":
      return runSource(logic, barrier);
    case "pick":
      return runPick(logic, barrier);
    case "select":
      return runSelect(logic, barrier);
    case "distinct":
      return runDistinct(logic, barrier);
    case "similar":
      return runSimilar(logic, barrier);
    case "sort":
      return runSort(logic, barrier);
    case "fold":
      return runFold(logic, barrier);
    case "group":
      return runGroup(logic, barrier);
    case "join":
      return runJoin(logic, barrier);
    default:
      throw new Error(`A ${logic.kind} node has no stage of its own.`);
  }
}
