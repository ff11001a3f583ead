import type { Value } from "../../fields/values.ts";
import type { SortLogic } from "../../pipeline/logic.ts";
import { failure, lineOf, type Item } from "../item.ts";
import { blobOf, type Barrier, type Collecting } from "./barrier.ts";
import { scan } from "./merge.ts";
import { placer, spiller, type Order } from "./spill.ts";

/** Spills each row under the key, and the line, that `entry` makes of it. A row for which that throws fails alone. */
export function collectEntries<Key>(
  place: Collecting,
  order: Order<Key>,
  entry: (item: Item) => { key: Key; line: string } | undefined,
): (item: Item) => void {
  const { node, out } = place;
  const spill = spiller(out, blobOf(node, `entries ${place.rank}`), order);
  const next = placer(place);
  return (item) => {
    try {
      const made = entry(item);
      if (made) spill({ key: made.key, at: next(), id: item.id, trail: item.trail, line: made.line });
    } catch (error) {
      out.settle(node, failure(node, error), item, lineOf(item));
    }
  };
}

export const entriesAt = ({ run, node }: Barrier, rank: number) => run.blobs(blobOf(node.id, `entries ${rank}`));

const orderOf =
  (logic: SortLogic): Order<Value[]> =>
  (a, b) =>
    logic.compare(a.key, b.key) || a.at - b.at;

export const collectSorted = (logic: SortLogic, place: Collecting) =>
  collectEntries(place, orderOf(logic), (item) => ({ key: logic.key(item.row), line: lineOf(item) }));

export function runSort(logic: SortLogic, barrier: Barrier): Promise<void> {
  const { run, node } = barrier;
  const onward = { fate: "route", detail: node.ports[0]! } as const;
  return scan(run, entriesAt(barrier, 0), orderOf(logic), (out) => ({
    add: (entry) => out.settle(node.id, onward, entry, entry.line),
  }));
}
