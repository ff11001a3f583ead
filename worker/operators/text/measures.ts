import { hasUnspacedScript, splitWords } from "../../fields/words.ts";
import { HashSet, Runs } from "./runs.ts";

export const share = (part: number, whole: number): number => (whole > 0 ? part / whole : 0);

export const shareOf = (items: string[], sign: RegExp): number =>
  share(
    items.reduce((count, item) => count + Number(sign.test(item)), 0),
    items.length,
  );

export const lengthOf = (items: string[]): number => items.reduce((length, item) => length + item.length, 0);

/** A text, taken apart once for all rules, and only as far as they ask. */
export class Measured {
  readonly text: string;
  #words?: string[];
  #lines?: string[];
  #runs?: Runs;

  constructor(text: string) {
    this.text = text;
  }

  get words(): string[] {
    return (this.#words ??= splitWords(this.text));
  }

  /** Trimmed, and without the blank ones. */
  get lines(): string[] {
    return (this.#lines ??= this.text
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean));
  }

  /** True where rules made for alphabets do not hold: a word of Chinese or Korean has one or two characters. */
  get dense(): boolean {
    return hasUnspacedScript(this.text) || /[\uAC00-\uD7AF]/.test(this.text);
  }

  count(sign: RegExp): number {
    return this.text.match(sign)?.length ?? 0;
  }

  /** The share of the characters that lie in a run of `n` words which has come before. */
  repeatedRuns(n: number): number {
    const { words } = this;
    const hashes = (this.#runs ??= new Runs(words)).hashes(n);
    const seen = new HashSet(hashes.length);
    let repeated = 0;
    let counted = 0;
    for (let at = 0; at < hashes.length; at++) {
      if (seen.add(hashes[at]!)) continue;
      for (counted = Math.max(counted, at); counted < at + n; counted++) repeated += words[counted]!.length;
    }
    return repeated && share(repeated, lengthOf(words));
  }

  /** The share of the characters that the commonest pair of words takes up, if it comes more than twice. */
  commonestPair(): number {
    const { words } = this;
    const hashes = (this.#runs ??= new Runs(words)).hashes(2);
    const seen = new HashSet(hashes.length);
    const counts = new Map<number, number>();
    let most = 0;
    for (let at = 0; at < hashes.length; at++) {
      const hash = hashes[at]!;
      if (seen.add(hash)) continue;
      const count = (counts.get(hash) ?? 1) + 1;
      counts.set(hash, count);
      if (count > 2) most = Math.max(most, count * (words[at]!.length + words[at + 1]!.length));
    }
    return most && Math.min(1, share(most, lengthOf(words)));
  }

  /** The share of the lines, or of their characters if that is more, that have come before. Lines with no letter do not count. */
  repeatedLines(): number {
    const { lines } = this;
    const seen = new Set<string>();
    const repeats = lines.filter((line) => seen.size === seen.add(line).size && /\p{L}/u.test(line));
    return Math.max(share(repeats.length, lines.length), share(lengthOf(repeats), lengthOf(lines)));
  }
}
