import { Banding, jaccard, shinglesOf } from "./minhash.ts";

interface Kept {
  position: number;
  shingles: Float64Array;
  text: string;
}

/** Up to this many, a text is measured against all; beyond, against those that share a band with it. */
const FEW = 8;
const BUCKET_SIZE = 16;
const MAX_BYTES = 16 * 2 ** 20;

/** The texts that have been kept in one cluster. */
export class KeptTexts {
  readonly #threshold: number;
  readonly #banding: Banding;
  readonly #buckets = new Map<number, Kept[]>();
  #few: Kept[] = [];
  #bytes = 0;

  constructor(threshold: number) {
    this.#threshold = threshold;
    this.#banding = new Banding(threshold);
  }

  /** Gives the earliest kept text that is alike enough, or else keeps this one if there is room. */
  offer(text: string, position: number): { position: number; similarity: number } | "kept" | "full" {
    const shingles = shinglesOf(text);
    const bands = this.#buckets.size > 0 ? [...this.#banding.of(text)] : undefined;
    const candidates = bands
      ? [...new Set(bands.flatMap((band) => this.#buckets.get(band) ?? []))].toSorted((a, b) => a.position - b.position)
      : this.#few;
    for (const other of candidates) {
      const similarity = jaccard(shingles, other.shingles);
      if (similarity >= this.#threshold) return { position: other.position, similarity };
    }
    if (this.#bytes > MAX_BYTES) return "full";
    this.#bytes += shingles.byteLength + 100 * this.#banding.bands.length;
    if (bands) this.#file({ position, shingles, text: "" }, bands);
    else if (this.#few.push({ position, shingles, text }) > FEW) {
      for (const kept of this.#few.splice(0)) this.#file(kept, this.#banding.of(kept.text));
    }
    return "kept";
  }

  /** A full bucket prefers short texts, which are the likest to any other that shares their template. */
  #file(kept: Kept, bands: Iterable<number>): void {
    for (const band of bands) {
      const bucket = this.#buckets.get(band);
      if (!bucket) this.#buckets.set(band, [kept]);
      else if (bucket.push(kept) > BUCKET_SIZE) bucket.sort((a, b) => a.shingles.length - b.shingles.length).pop();
    }
  }

  /** Once there is no more room: the bands that many texts share without being alike. */
  commonBands(): number[] {
    return this.#bytes > MAX_BYTES
      ? [...this.#buckets].flatMap(([band, { length }]) => (length === BUCKET_SIZE ? [band] : []))
      : [];
  }

  clear(): void {
    if (this.#buckets.size > 0) this.#buckets.clear();
    this.#few = [];
    this.#bytes = 0;
  }
}
