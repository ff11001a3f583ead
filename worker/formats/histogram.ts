export interface Spread {
  min: number;
  max: number;
  mean: number;
  /** A bin holds values from `from` up to, but not including, `to`. Where `from` equals `to`, it holds that one value. */
  bins: { from: number; to: number; count: number }[];
}

const MOST_VALUES = 20;
const MOST_BINS = 40;

const tidy = (value: number) => Number(value.toPrecision(14));

/** Counts numbers in fixed memory: value by value while there are few, then in bins of a round width. */
export class Histogram {
  #counts = new Map<number, number>();
  /** Widths go 1, 5, 10, 50, …, so that each bin lies within one of the next width. */
  #level: number | undefined;
  #width = 0;
  #min = Infinity;
  #max = -Infinity;
  #mean = 0;
  #seen = 0;

  add(value: number): void {
    if (!Number.isFinite(value)) return;
    this.#mean += value / ++this.#seen - this.#mean / this.#seen;
    this.#min = Math.min(this.#min, value);
    this.#max = Math.max(this.#max, value);
    const full =
      this.#level === undefined
        ? this.#counts.size >= MOST_VALUES && !this.#counts.has(value)
        : this.#tooNarrow(this.#width);
    if (full) this.#widen();
    const key = this.#width ? binOf(value, this.#width) : value;
    this.#counts.set(key, (this.#counts.get(key) ?? 0) + 1);
  }

  get spread(): Spread | undefined {
    if (this.#seen === 0) return undefined;
    const width = this.#width;
    const first = binOf(this.#min, width);
    const keys = width
      ? Array.from({ length: binOf(this.#max, width) - first + 1 }, (_, i) => first + i)
      : [...this.#counts.keys()].toSorted((a, b) => a - b);
    const bins = keys.map((key) => ({
      from: width ? tidy(key * width) : key,
      to: width ? tidy((key + 1) * width) : key,
      count: this.#counts.get(key) ?? 0,
    }));
    return { min: this.#min, max: this.#max, mean: tidy(this.#mean), bins };
  }

  #tooNarrow(width: number): boolean {
    const [low, high] = [this.#min / width, this.#max / width];
    return !(high - low < MOST_BINS) || Math.max(-low, high) > 1e12;
  }

  #widen(): void {
    let level = this.#level ?? -40;
    while (this.#tooNarrow(widthAt(level))) level++;
    const counts = new Map<number, number>();
    for (const [key, count] of this.#counts) {
      const bin = binOf(this.#width ? (key + 0.5) * this.#width : key, widthAt(level));
      counts.set(bin, (counts.get(bin) ?? 0) + count);
    }
    [this.#counts, this.#level, this.#width] = [counts, level, widthAt(level)];
  }
}

const widthAt = (level: number): number => Number(`${level % 2 === 0 ? 1 : 5}e${Math.floor(level / 2)}`);

/** 0.3 / 0.1 is a hair under 3. */
const binOf = (value: number, width: number): number => Math.floor(value / width + 1e-9);
