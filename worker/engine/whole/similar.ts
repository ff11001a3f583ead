import type { SimilarLogic } from "../../pipeline/logic.ts";
import { free } from "../bytes.ts";
import type { Item } from "../flow.ts";
import type { Output } from "../output.ts";
import { once, rest, tired } from "../pace.ts";
import { RULE_SHARD_BYTES, RULE_STEPS, shardsOf } from "../shards.ts";
import { readAhead, readPart, rowOf, rowsIn } from "../table.ts";
import { blobOf, readWords, wordWriter, type Barrier, type Collecting } from "./barrier.ts";
import { KeptTexts } from "./kept-texts.ts";
import { applyMask } from "./mask.ts";
import { scan } from "./merge.ts";
import { Banding } from "./minhash.ts";
import { spiller, type Order } from "./spill.ts";

/** The band hashes that are in memory at once. */
const COLUMN_WORDS = 3_000_000;

/** Stored band by band, so that some bands can be read without the others. */
export function collectBands(logic: SimilarLogic, { node, out }: Collecting): (item: Item) => void {
  const banding = new Banding(logic.threshold);
  const none = new Int32Array(banding.bands.length);
  const write = wordWriter(out, blobOf(node, "bands"), (byRow) => {
    const rows = byRow.length / none.length;
    return byRow.map((_, at) => byRow[(at % rows) * none.length + Math.floor(at / rows)]!);
  });
  return ({ row }) => {
    const text = logic.text(row);
    write(text === null ? none : banding.of(text));
  };
}

function rootOf(links: Int32Array, row: number): number {
  while (links[row] !== row) row = links[row] = links[links[row]!]!;
  return row;
}

function linkEqual(column: Int32Array, links: Int32Array, slots: Int32Array): void {
  slots.fill(0);
  for (let row = 0; row < column.length; row++) {
    const hash = column[row]!;
    if (hash === 0) continue;
    let slot = (hash >>> 0) % slots.length;
    while (slots[slot] !== 0 && column[slots[slot]! - 1] !== hash) slot = (slot + 1) % slots.length;
    if (slots[slot] === 0) slots[slot] = row + 1;
    else links[rootOf(links, row)] = rootOf(links, slots[slot]! - 1);
  }
}

/** Rows that share a band, directly or through others, are a cluster. Writes each row's cluster, or 0 if it is alone. */
async function findClusters({ run, node, input }: Barrier, bands: number, out: Output): Promise<void> {
  const total = rowsIn(input);
  const links = new Int32Array(total).map((_, row) => row);
  const slots = new Int32Array(Math.ceil(total * 1.5) + 1);
  const together = Math.min(bands, Math.max(1, Math.floor(COLUMN_WORDS / total)));
  const columns = new Int32Array(together * total);
  for (let first = 0; first < bands; first += together) {
    const count = Math.min(together, bands - first);
    let start = 0;
    const blobs = readAhead(run.blobs(blobOf(node.id, "bands")), ([key, offset, length]) =>
      readWords(run.store, [key, offset + (first * length) / bands, (count * length) / bands]),
    );
    for await (const words of blobs) {
      const rows = words.length / count;
      for (let band = 0; band < count; band++)
        columns.set(words.subarray(band * rows, (band + 1) * rows), band * total + start);
      start += rows;
      free(words);
    }
    for (let band = 0; band < count; band++) {
      linkEqual(columns.subarray(band * total, (band + 1) * total), links, slots);
      if (tired()) await rest();
    }
  }
  free(columns);
  const clusters = slots.fill(0).subarray(0, total);
  for (let row = 0; row < total; row++) {
    const root = rootOf(links, row);
    if (root !== row) clusters[row] = clusters[root] = root + 1;
  }
  out.blob(blobOf(node.id, "clusters"), clusters);
  free(links);
}

const byCluster: Order<number> = (a, b) => a.key - b.key || a.at - b.at;

const textsOf = (node: string, round: number) => blobOf(node, `texts ${round}`);

/** Spills the text of each row that is in a cluster. */
async function gatherTexts(logic: SimilarLogic, { run, node, input }: Barrier): Promise<void> {
  const allClusters = once(() => readWords(run.store, run.blobs(blobOf(node.id, "clusters"))[0]!));
  await run.steps(shardsOf(input, 4 * RULE_SHARD_BYTES), RULE_STEPS, async ({ slices, start }, out) => {
    const spill = spiller(out, textsOf(node.id, 0), byCluster);
    for (const { part } of slices) {
      const clusters = (await allClusters()).subarray(start, start + part.rows);
      for (const [at, stored] of (clusters.some(Boolean) ? await readPart(run.store, part) : []).entries()) {
        const key = clusters[at]!;
        if (key !== 0)
          spill({ key, at: start + at, id: "", trail: "", line: JSON.stringify(logic.text(rowOf(stored))) });
      }
      start += part.rows;
      if (out.full) await out.flush();
    }
  });
}

/** Measures each text against those kept before it in its cluster. What there is no room to keep waits for another round. */
function measure({ threshold }: SimilarLogic, { run, node }: Barrier, round: number): Promise<void> {
  return scan(run, run.blobs(textsOf(node.id, round)), byCluster, (out) => {
    const record = wordWriter(out, blobOf(node.id, "repeats"));
    const defer = spiller(out, textsOf(node.id, round + 1), byCluster);
    const kept = new KeptTexts(threshold);
    return {
      add(entry) {
        const found = kept.offer(JSON.parse(entry.line) as string, entry.at);
        if (found === "full") defer(entry);
        else if (found !== "kept") record([entry.at, found.position + 1, Math.round(found.similarity * 100)]);
      },
      end: () => kept.clear(),
    };
  });
}

export async function runSimilar(logic: SimilarLogic, barrier: Barrier): Promise<void> {
  const { run, node, input } = barrier;
  if (rowsIn(input) === 0) return;
  await run.step((out) => findClusters(barrier, new Banding(logic.threshold).bands.length, out));
  await gatherTexts(logic, barrier);
  for (let round = 0; run.blobs(textsOf(node.id, round)).length > 0; round++) await measure(logic, barrier, round);
  await applyMask(barrier, async ({ start, rows }) => {
    const [firsts, percents] = [new Int32Array(rows), new Uint8Array(rows)];
    for await (const words of readAhead(run.blobs(blobOf(node.id, "repeats")), (span) => readWords(run.store, span))) {
      for (let at = 0; at < words.length; at += 3) {
        const row = words[at]! - start;
        if (row >= 0 && row < rows) [firsts[row], percents[row]] = [words[at + 1]!, words[at + 2]!];
      }
    }
    return (position) =>
      firsts[position - start] === 0 || logic.repeat(firsts[position - start]!, percents[position - start]! / 100);
  });
}
