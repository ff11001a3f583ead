import { hash128 } from "../../fields/hash.ts";
import { Seen } from "../../fields/seen.ts";
import { Fatal, type DistinctLogic } from "../../pipeline/logic.ts";
import { free } from "../bytes.ts";
import type { Item } from "../item.ts";
import { messageOf } from "../job.ts";
import type { Output } from "../output.ts";
import { rest, tired } from "../pace.ts";
import { readAhead, rowsIn } from "../table.ts";
import { blobOf, readWords, wordWriter, type Barrier, type Collecting } from "./barrier.ts";
import { applyMask, windowsOf } from "./mask.ts";

/** The keys that one pass holds in memory, at about 27 bytes each. More keys take more passes (R6). */
const KEYS_PER_PASS = 500_000;

const NO_KEY = new Int32Array(4);

export function collectHashes(logic: DistinctLogic, { node, out }: Collecting): (item: Item) => void {
  const write = wordWriter(out, blobOf(node, "hashes"));
  const hash = new Int32Array(4);
  return ({ row, id }) => {
    let key: string | null;
    try {
      key = logic.key(row, id);
    } catch (error) {
      throw new Fatal(messageOf(error));
    }
    if (key !== null) hash128(key, hash);
    write(key === null ? NO_KEY : hash);
  };
}

/** Writes, for each window of the mask, the positions of the repeats among one share of the keys, and of their firsts. */
async function findRepeats({ run, node, input }: Barrier, pass: number, passes: number, out: Output): Promise<void> {
  const seen = new Seen(rowsIn(input) / passes);
  const windows = windowsOf(input).map(({ start, rows }, index) => ({ end: start + rows, index }));
  let window = { end: 0, index: 0 };
  let write: ReturnType<typeof wordWriter> | undefined;
  let position = 0;
  for await (const hashes of readAhead(run.blobs(blobOf(node.id, "hashes")), (span) => readWords(run.store, span))) {
    for (let at = 0; at < hashes.length; at += 4) {
      if (++position > window.end) {
        window = windows.shift()!;
        write = wordWriter(out, blobOf(node.id, `repeats ${window.index}`));
      }
      const keyed = (hashes[at]! | hashes[at + 1]! | hashes[at + 2]! | hashes[at + 3]!) !== 0;
      if (!keyed || (hashes[at + 1]! >>> 0) % passes !== pass) continue;
      const first = seen.first(hashes, at, position);
      if (first !== position) write!([position, first]);
    }
    free(hashes);
    if (out.full) await out.flush();
    if (tired()) await rest();
  }
  free(seen.slots);
}

export async function runDistinct(logic: DistinctLogic, barrier: Barrier): Promise<void> {
  const { run, node, input } = barrier;
  if (!run.job.sample) logic.total?.(rowsIn(input));
  const passes = Math.ceil(rowsIn(input) / KEYS_PER_PASS);
  for (let pass = 0; pass < passes; pass++) await run.step((out) => findRepeats(barrier, pass, passes, out));
  await applyMask(barrier, async ({ start, rows }, index) => {
    const firsts = new Int32Array(rows);
    for (const span of run.blobs(blobOf(node.id, `repeats ${index}`))) {
      const pairs = await readWords(run.store, span);
      for (let at = 0; at < pairs.length; at += 2) firsts[pairs[at]! - 1 - start] = pairs[at + 1]!;
    }
    return (position) => firsts[position - start] === 0 || logic.repeat(firsts[position - start]!, position + 1);
  });
}
