import { keyOf } from "../../fields/order.ts";
import { parseJson, type Row, type Value } from "../../fields/values.ts";
import {
  drop,
  Fatal,
  Verdict,
  type FoldLogic,
  type GroupLogic,
  type JoinLogic,
  type Member,
} from "../../pipeline/logic.ts";
import { failure, lineOf } from "../flow.ts";
import { madeOf, MAX_PARENTS, type Tag } from "../lineage.ts";
import type { Output } from "../output.ts";
import { rowOf } from "../table.ts";
import { blobOf, type Barrier, type Collecting } from "./barrier.ts";
import { scan, type Consumer } from "./merge.ts";
import { collectEntries } from "./sort.ts";
import { PORT_PLACES, spiller, type Entry, type Order } from "./spill.ts";

const MAX_GROUP_CHARS = 16 * 2 ** 20;

const UNUSED = drop("No result was made of it.");

const byText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);
const rankOf = ({ at }: Entry<unknown>): number => Math.floor(at / PORT_PLACES);

const byKey: Order<string> = (a, b) => byText(a.key, b.key) || a.at - b.at;
/** A join holds the second port's rows of a key, and the first port's then stream past them. */
const matchesFirst: Order<string> = (a, b) => byText(a.key, b.key) || rankOf(b) - rankOf(a) || a.at - b.at;

export const collectKeyed = (logic: GroupLogic | JoinLogic, place: Collecting) =>
  collectEntries(place, logic.kind === "join" ? matchesFirst : byKey, (item) => {
    const key = logic.key(item.row, place.port);
    const unmatchable = logic.kind === "join" && key === null && place.rank > 0;
    return unmatchable ? undefined : { key: keyOf(key), line: lineOf(item) };
  });

export const collectParts = (logic: FoldLogic, place: Collecting) =>
  collectEntries(place, byKey, ({ row }) => {
    const key = logic.key(row);
    return { key: keyOf(key), line: JSON.stringify([key, logic.part(row)]) };
  });

type Result = [index: number, fate: Verdict["fate"], detail: string];
/** `line` stands for a verdict that names no row. */
type Emit = (at: number, index: number, outcome: Row | Verdict, tag: Tag, line: string) => void;

const byPlace: Order<Result> = (a, b) => a.at - b.at || a.key[0] - b.key[0];

/** Sorts rows by key to bring each group together, then sorts the results back into the input's order (R1). */
async function regroup(
  { run, node }: Barrier,
  order: Order<string>,
  consumerOf: (emit: Emit, out: Output) => Consumer<string>,
) {
  const results = blobOf(node.id, "results");
  await scan(run, blobOf(node.id, "entries"), order, (out) => {
    const spill = spiller(out, results, byPlace);
    return consumerOf((at, index, outcome, { id, trail }, line) => {
      const { fate, detail, row } =
        outcome instanceof Verdict ? outcome : new Verdict("route", node.ports[0]!, outcome);
      spill({ key: [index, fate, detail], at, id, trail, line: row ? JSON.stringify(row) : line });
    }, out);
  });
  await scan(run, results, byPlace, (out) => ({
    add: (entry) => out.settle(node.id, { fate: entry.key[1], detail: entry.key[2] }, entry, entry.line),
  }));
}

type Held = Member & Entry<string>;

const hold = ({ node }: Barrier, entry: Entry<string>): Held => ({
  ...entry,
  port: node.inputs[rankOf(entry)]!.port,
  row: rowOf(entry),
});

/** The rows of one key, which must fit in memory. */
class Group {
  members: Held[] = [];
  #chars = 0;

  add(member: Held): void {
    this.members.push(member);
    this.#chars += member.line.length + 100;
    if (this.#chars <= MAX_GROUP_CHARS) return;
    throw new Fatal(
      `The rows that share the key ${member.key.slice(0, 100)} come to over 16 MiB, which is too many to hold together.`,
    );
  }

  take(): Held[] {
    this.#chars = 0;
    return this.members.splice(0);
  }
}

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

export function runFold(logic: FoldLogic, barrier: Barrier): Promise<void> {
  const { id, inputs } = barrier.node;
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

export function runJoin(logic: JoinLogic, barrier: Barrier): Promise<void> {
  const { id } = barrier.node;
  return regroup(barrier, matchesFirst, (emit, out) => {
    const matches = new Group();
    const combine = async (left: Held) => {
      let index = 0;
      for (const { outcome, match } of logic.combine(left.row, matches.members)) {
        emit(left.at, index, outcome, match ? madeOf(id, index, [left, match as Held]) : left, left.line);
        index++;
        if (out.full) await out.flush();
      }
    };
    return {
      add(entry) {
        if (rankOf(entry) === 0) return combine(hold(barrier, entry));
        if (!logic.firstMatchOnly || matches.members.length === 0) matches.add(hold(barrier, entry));
        return undefined;
      },
      end: () => void matches.take(),
    };
  });
}
