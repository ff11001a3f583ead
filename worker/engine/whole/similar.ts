import type { SimilarLogic } from "../../pipeline/logic.ts";
import type { Item } from "../item.ts";
import type { Output } from "../output.ts";
import { once } from "../pace.ts";
import { RULE_SHARD_BYTES, RULE_STEPS, shardsOf } from "../shards.ts";
import { readAhead, readPart, rowOf, rowsIn } from "../table.ts";
import { blobOf, readWords, wordWriter, type Barrier, type Collecting } from "./barrier.ts";
import { findClusters, repack } from "./clusters.ts";
import { KeptTexts } from "./kept-texts.ts";
import { applyMask } from "./mask.ts";
import { scan } from "./merge.ts";
import { Banding } from "./minhash.ts";
import { spiller, type Order } from "./spill.ts";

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

/** What a round keeps for the next: `left` are the rows that it had no room for, and `common` the bands of boilerplate. */
const nameOf = (node: string, kind: "clusters" | "texts" | "left" | "common", round = 0) =>
  blobOf(node, `${kind} ${round}`);

const wordsIn = ({ run }: Barrier, name: string) => readAhead(run.blobs(name), (span) => readWords(run.store, span));

async function cluster({ threshold }: SimilarLogic, barrier: Barrier, round: number, out: Output): Promise<void> {
  const { run, node, input } = barrier;
  const left = new Uint8Array(rowsIn(input));
  const common = new Set<number>();
  for await (const rows of wordsIn(barrier, nameOf(node.id, "left", round))) for (const row of rows) left[row] = 1;
  for await (const hashes of wordsIn(barrier, nameOf(node.id, "common"))) for (const hash of hashes) common.add(hash);
  const banded = {
    store: run.store,
    blobs: run.blobs(blobOf(node.id, "packed")),
    rows: left.length,
    bands: new Banding(threshold).bands.length,
  };
  const ignored = round > 0 ? (row: number, hash: number) => !left[row] || common.has(hash) : undefined;
  out.blob(nameOf(node.id, "clusters", round), await findClusters(banded, ignored));
}

const byCluster: Order<number> = (a, b) => a.key - b.key || a.at - b.at;

/** Spills the text of each row that is in a cluster. */
async function gatherTexts(logic: SimilarLogic, { run, node, input }: Barrier, round: number): Promise<void> {
  const allClusters = once(() => readWords(run.store, run.blobs(nameOf(node.id, "clusters", round))[0]!));
  await run.steps(shardsOf(input, 6 * RULE_SHARD_BYTES), RULE_STEPS, async ({ slices, start }, out) => {
    const spill = spiller(out, nameOf(node.id, "texts", round), byCluster);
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

/**
 * Measures each text against those kept before it in its cluster. A template can chain a whole dataset into one
 * cluster, too large for memory. Its later rows are then clustered again, without the bands that so many share.
 */
function measure({ threshold }: SimilarLogic, { run, node }: Barrier, round: number): Promise<void> {
  return scan(run, run.blobs(nameOf(node.id, "texts", round)), byCluster, (out) => {
    const record = wordWriter(out, blobOf(node.id, "repeats"));
    const leave = wordWriter(out, nameOf(node.id, "left", round + 1));
    const ignore = wordWriter(out, nameOf(node.id, "common"));
    const kept = new KeptTexts(threshold);
    return {
      add(entry) {
        const found = kept.offer(JSON.parse(entry.line) as string, entry.at);
        if (found === "full") leave([entry.at]);
        else if (found !== "kept") record([entry.at, found.position + 1, Math.round(found.similarity * 100)]);
      },
      end() {
        for (const band of kept.commonBands()) ignore([band]);
        kept.clear();
      },
    };
  });
}

export async function runSimilar(logic: SimilarLogic, barrier: Barrier): Promise<void> {
  const { run, node, input } = barrier;
  if (rowsIn(input) === 0) return;
  await run.step(async (out) => {
    const { bands } = new Banding(logic.threshold);
    for await (const packed of repack({
      store: run.store,
      blobs: run.blobs(blobOf(node.id, "bands")),
      bands: bands.length,
    })) {
      out.blob(blobOf(node.id, "packed"), packed);
      await out.flush();
    }
  });
  for (let round = 0; round === 0 || run.blobs(nameOf(node.id, "left", round)).length > 0; round++) {
    await run.step((out) => cluster(logic, barrier, round, out));
    await gatherTexts(logic, barrier, round);
    await measure(logic, barrier, round);
  }
  await applyMask(barrier, async ({ start, rows }) => {
    const [firsts, percents] = [new Int32Array(rows), new Uint8Array(rows)];
    for await (const words of wordsIn(barrier, blobOf(node.id, "repeats"))) {
      for (let at = 0; at < words.length; at += 3) {
        const row = words[at]! - start;
        if (row >= 0 && row < rows) [firsts[row], percents[row]] = [words[at + 1]!, words[at + 2]!];
      }
    }
    return (position) =>
      firsts[position - start] === 0 || logic.repeat(firsts[position - start]!, percents[position - start]! / 100);
  });
}
