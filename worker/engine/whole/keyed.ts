import type { Row } from "../../fields/values.ts";
import { Fatal, Verdict, type Member } from "../../pipeline/logic.ts";
import type { Tag } from "../lineage.ts";
import type { Output } from "../output.ts";
import { rowOf } from "../table.ts";
import { blobOf, type Barrier } from "./barrier.ts";
import { scan, type Consumer } from "./merge.ts";
import { entriesAt } from "./sort.ts";
import { PORT_PLACES, spiller, type Entry, type Order } from "./spill.ts";

const MAX_GROUP_CHARS = 16 * 2 ** 20;

export const byText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

export const rankOf = ({ at }: Entry<unknown>): number => Math.floor(at / PORT_PLACES);

export const byKey: Order<string> = (a, b) => byText(a.key, b.key) || a.at - b.at;

/** `index` orders the results of one `at`. `line` stands for a verdict that names no row. */
export type Emit = (at: number, index: number, outcome: Row | Verdict, tag: Tag, line: string) => void;

type Result = [index: number, fate: Verdict["fate"], detail: string];

const byPlace: Order<Result> = (a, b) => a.at - b.at || a.key[0] - b.key[0];

export const verdictOf = ({ node }: Barrier, outcome: Row | Verdict): Verdict =>
  outcome instanceof Verdict ? outcome : new Verdict("route", node.ports[0]!, outcome);

/** Sorts rows by key to bring each group together, then sorts the results back into the input's order (R1). */
export async function regroup(
  barrier: Barrier,
  order: Order<string>,
  consumerOf: (emit: Emit, out: Output) => Consumer<string>,
): Promise<void> {
  const { run, node } = barrier;
  const results = blobOf(node.id, "results");
  const entries = node.inputs.flatMap((_, rank) => entriesAt(barrier, rank));
  await scan(run, entries, order, (out) => {
    const spill = spiller(out, results, byPlace);
    return consumerOf((at, index, outcome, { id, trail }, line) => {
      const { fate, detail, row } = verdictOf(barrier, outcome);
      spill({ key: [index, fate, detail], at, id, trail, line: row ? JSON.stringify(row) : line });
    }, out);
  });
  await scan(run, run.blobs(results), byPlace, (out) => ({
    add: (entry) => out.settle(node.id, { fate: entry.key[1], detail: entry.key[2] }, entry, entry.line),
  }));
}

export type Held = Member & Entry<string>;

export function hold({ node }: Barrier, entry: Entry<string>): Held {
  const { key, at, id, trail, line } = entry;
  return { key, at, id, trail, line, port: node.inputs[rankOf(entry)]!.port, row: rowOf(entry) };
}

/** The rows of one key, which must fit in memory. */
export class Group {
  readonly members: Held[] = [];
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
