import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { mix } from "../../worker/fields/hash.ts";

const SYLLABLES = ["", "b", "ch", "d", "f", "g", "k", "l", "m", "n", "p", "r", "s", "t", "v", "z"].flatMap((onset) =>
  ["a", "e", "i", "o", "u", "ar", "en", "ou", "il", "é"].map((rest) => onset + rest),
);

/** The draws of one row, so that a copy can make its original again without any being kept. */
function dice(seed: number, row: number) {
  const key = mix(mix(seed) + row);
  let draws = 0;
  return (sides: number) => Math.floor((mix(mix(key ^ mix(++draws)) + key) / 2 ** 32) * sides);
}

const VOCABULARY = Array.from({ length: 30_000 }, (_, rank) => {
  const roll = dice(0, rank);
  return Array.from({ length: 2 + roll(2) }, () => SYLLABLES[roll(SYLLABLES.length)]).join("");
});

/** Few words are common and most are rare, as in real text. */
const wordBy = (roll) => VOCABULARY[Math.floor(VOCABULARY.length ** (roll(1e6) / 1e6)) - 1];

export type Kind = "original" | "short" | "exact" | "near";

export function kindOf(seed: number, id: number): Kind {
  const percent = id === 0 ? 99 : dice(seed + 1, id)(100);
  return percent < 10 ? "short" : percent < 18 ? "exact" : percent < 25 ? "near" : "original";
}

function sourceOf(seed: number, id: number): number {
  const roll = dice(seed + 2, id);
  for (;;) {
    const earlier = roll(id);
    if (kindOf(seed, earlier) === "original") return earlier;
  }
}

/** The row's words, which are what cleaning must leave of its text. */
export function wordsOf(seed: number, id: number): string[] {
  const [kind, roll] = [kindOf(seed, id), dice(seed + 3, id)];
  if (kind === "short" || kind === "original") {
    return Array.from({ length: kind === "short" ? 3 + roll(12) : 90 + roll(100) }, () => wordBy(roll));
  }
  const words = wordsOf(seed, sourceOf(seed, id));
  return kind === "near" ? words.with(roll(words.length), `other${id}`) : words;
}

function rowOf(seed: number, id: number) {
  const roll = dice(seed + 4, id);
  const noisy = wordsOf(seed, id).map((word) => {
    const noise = roll(200);
    return noise < 2
      ? `<em>${word}</em>`
      : noise < 3
        ? `${word} https://example.com/${wordBy(roll)}`
        : noise < 8
          ? `${word}  `
          : word;
  });
  const kind = kindOf(seed, id);
  const copy_of = kind === "exact" || kind === "near" ? sourceOf(seed, id) : null;
  return { id, text: noisy.join(" "), kind, copy_of, meta: { stars: 1 + roll(5) } };
}

/** Writes rows like a web crawl's, of about 1 KB: 10% too short, 8% exact copies, and 7% copies with a word changed. */
export function writeCorpus(file: string, seed: number, from: number, to: number): Promise<void> {
  function* blocks() {
    for (let start = from; start < to; start += 500) {
      const ids = Array.from({ length: Math.min(500, to - start) }, (_, at) => start + at);
      yield ids.map((id) => `${JSON.stringify(rowOf(seed, id))}\n`).join("");
    }
  }
  return pipeline(blocks, createWriteStream(file));
}
