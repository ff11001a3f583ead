import { named, type Output } from "../output.ts";
import { rest, tired } from "../pace.ts";
import type { StageRun } from "../stage.ts";
import type { Span } from "../table.ts";
import { PileReader, spiller, type Entry, type Mark, type Order, type Pile } from "./spill.ts";

const FAN_IN = 52;
/** Shared among the piles of a merge. Larger chunks take fewer reads. */
const CHUNKS_BYTES = 12 * 2 ** 20;
const STEP_CHARS = 64 * 2 ** 20;

/** Takes entries in order. With `end`, it is told where each group ends, and no group is split between steps. */
export interface Consumer<Key> {
  add(entry: Entry<Key>): void | Promise<void>;
  end?(): void;
}

function insert<Key>(readers: PileReader<Key>[], reader: PileReader<Key>, order: Order<Key>): void {
  let [low, high] = [0, readers.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (order(readers[middle]!.head!, reader.head!) > 0) low = middle + 1;
    else high = middle;
  }
  readers.splice(low, 0, reader);
}

/** Merges a few piles over as many steps as it takes, and gives the blobs named `merged` that those wrote. */
async function merge<Key>(run: StageRun, piles: Pile[], order: Order<Key>, consumerOf: (out: Output) => Consumer<Key>) {
  const merged: Pile = [];
  let marks: Mark[] | undefined = [];
  while (marks) {
    const from: Mark[] = marks;
    const { blobs, carry } = await run.step(async (out) => {
      const all = piles.map(
        (pile, index) => new PileReader<Key>(run.store, pile, Math.floor(CHUNKS_BYTES / piles.length), from[index]),
      );
      await Promise.all(all.map((reader) => reader.load()));
      const readers = all.filter(({ head }) => head).toSorted((a, b) => order(b.head!, a.head!));
      const consumer = consumerOf(out);
      for (let [chars, count] = [0, 0]; readers.length > 0; count++) {
        const reader = readers.pop()!;
        const entry = reader.head!;
        const waiting = consumer.add(entry);
        if (waiting) await waiting;
        const reading = reader.advance();
        if (reading) await reading;
        if (reader.head) insert(readers, reader, order);
        const next = readers.at(-1)?.head;
        const between = !consumer.end || next?.key !== entry.key;
        if (between) consumer.end?.();
        if (out.full) await out.flush();
        if (count % 64 === 63 && tired()) await rest();
        chars += entry.line.length + 100;
        if (next && between && chars > STEP_CHARS) return void (out.result.carry = all.map(({ mark }) => mark));
      }
    });
    merged.push(...named(blobs, "merged"));
    marks = carry as Mark[] | undefined;
  }
  return merged;
}

/**
 * Gives the entries of sorted blobs to a consumer, in order, holding a chunk of only a few piles
 * at a time (R6). Entries with the same key, by `===`, are a group.
 */
export async function scan<Key>(
  run: StageRun,
  blobs: Span[],
  order: Order<Key>,
  consumerOf: (out: Output) => Consumer<Key>,
): Promise<void> {
  const piles = blobs.map((span): Pile => [span]);
  const longest = blobs.reduce((most, [, , , bytes = 0]) => Math.max(most, bytes), 0);
  const fanIn = Math.max(2, Math.min(FAN_IN, Math.floor(CHUNKS_BYTES / longest)));
  while (piles.length > fanIn) {
    const some = piles.splice(0, Math.min(fanIn, piles.length - fanIn + 1));
    piles.push(await merge(run, some, order, (out) => ({ add: spiller<Key>(out, "merged") })));
  }
  if (piles.length > 0) await merge(run, piles, order, consumerOf);
}
