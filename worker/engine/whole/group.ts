import { keyOf } from "../../fields/order.ts";
import { drop, type GroupLogic } from "../../pipeline/logic.ts";
import { failure, lineOf } from "../item.ts";
import { madeOf } from "../lineage.ts";
import type { Barrier, Collecting } from "./barrier.ts";
import { byKey, Group, hold, rankOf, regroup, type Held } from "./keyed.ts";
import { collectEntries } from "./sort.ts";

const UNUSED = drop("No result was made of it.");

export const collectMembers = (logic: GroupLogic, place: Collecting) =>
  collectEntries(place, byKey, (item) => ({ key: keyOf(logic.key(item.row, place.port)), line: lineOf(item) }));

export function runGroup(logic: GroupLogic, barrier: Barrier): Promise<void> {
  const { id } = barrier.node;
  return regroup(barrier, byKey, (emit) => {
    const group = new Group();
    const end = () => {
      const members = group.take();
      const unused = new Set(members);
      let results: ReturnType<GroupLogic["reduce"]> = [];
      let rest = UNUSED;
      try {
        results = logic.reduce([...members]);
      } catch (error) {
        rest = failure(id, error);
      }
      const { at } = members[0]!;
      for (const [index, { outcome, from }] of results.entries()) {
        const parents = (from.length > 0 ? from : members.slice(0, 1)) as Held[];
        const rank = rankOf(parents[0]!);
        emit(at, index, outcome, madeOf(id, rank > 0 ? `${rank}-${index}` : index, parents), parents[0]!.line);
        for (const member of from) unused.delete(member as Held);
      }
      for (const member of unused) {
        const tag = rankOf(member) > 0 ? madeOf(id, `${rankOf(member)}-`, [member]) : member;
        emit(member.at, results.length, rest, tag, member.line);
      }
    };
    return { add: (entry) => group.add(hold(barrier, entry)), end };
  });
}
