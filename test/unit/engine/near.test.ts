import { expect, test } from "vitest";
import { mix } from "../../../worker/fields/hash.ts";
import { graph, runEngine } from "../../support/engine.ts";

async function keptOf(texts, threshold = 0.7) {
  const pipeline = graph(
    ["d", "dataset", { dataset: "d" }],
    ["x", "dedup_near", { field: "text", threshold }, "d"],
    ["out", "output", {}, "x"],
  );
  const run = await runEngine(pipeline, { d: texts.map((text, n) => ({ n, text })) });
  return (await run.rows("out")).map(({ n }) => n);
}

const wordsOf = (seed, count) => Array.from({ length: count }, (_, at) => `w${mix(mix(seed) + mix(at + 1)) % 50_000}`);

const shinglesOf = (text) =>
  new Set(
    text.split(" ").flatMap((_, at, words) => (at + 5 <= words.length ? [words.slice(at, at + 5).join(" ")] : [])),
  );

test("X2: texts shorter than a shingle are alike only if they are the same", async () => {
  expect(await keptOf(["yes", "no", "ok", "Yes", "yes no", "no yes", null, null, "", " "])).toEqual([
    0, 1, 2, 4, 5, 6, 7, 8,
  ]);
});

test("X2: among many short texts, none is lost to a hash that another shares", async () => {
  expect(await keptOf(Array.from({ length: 30_000 }, (_, n) => `item ${n}`))).toHaveLength(30_000);
});

test("X1: Chinese is judged by its words", async () => {
  const text =
    "清晨的港口十分安静，渔船一艘接一艘地驶回码头，工人们忙着把新鲜的海鱼搬上货车，准备送往城里的市场。附近的早餐店已经开门，老板一边煮面一边和熟客聊天，孩子们背着书包沿着海边的小路走向学校。";
  const other =
    "图书馆下周起延长开放时间，读者可以凭借书证在晚上十点以前进入自习室，周末还会举办关于本地历史的免费讲座，欢迎市民提前在网上报名参加。";
  expect(await keptOf([text, other, text.replace("学校", "公园")])).toEqual([0, 1]);
});

test.each([0.3, 0.5, 0.8, 0.95])(
  "at %d, it drops no row below the threshold, and misses hardly any above",
  async (threshold) => {
    const texts = Array.from({ length: 600 }, (_, n) => {
      const [words, changed] = [wordsOf(n >> 1, 104), n % 2 ? (n >> 1) % 70 : 0];
      return [...wordsOf(-n, changed), ...words.slice(changed)].join(" ");
    });
    const alike = texts.map((text, n) => {
      const [own, first] = [shinglesOf(text), shinglesOf(texts[n - (n % 2)])];
      return n % 2 === 1 && own.intersection(first).size / own.union(first).size >= threshold;
    });
    const kept = new Set(await keptOf(texts, threshold));
    expect(alike.filter((copy, n) => !copy && !kept.has(n))).toEqual([]);
    expect(alike.filter((copy, n) => copy && kept.has(n)).length).toBeLessThanOrEqual(1);
  },
);

test("a row is measured against those that were kept, not against one that was dropped", async () => {
  const words = wordsOf(1, 140);
  expect(await keptOf([0, 12, 24].map((from) => words.slice(from, from + 104).join(" ")))).toEqual([0, 2]);
});

test("R6: texts that share a long template are all kept, and their copies found, though they outgrow memory", async () => {
  const template = wordsOf(0, 60).join(" ");
  const originals = Array.from({ length: 9000 }, (_, n) => [template, ...wordsOf(n + 1, 30)]);
  const copies = originals.filter((_, n) => n % 10 === 0).map((words) => words.with(-1, "changed"));
  expect(await keptOf([...originals, ...copies].map((words) => words.join(" ")))).toEqual(originals.map((_, n) => n));
});
