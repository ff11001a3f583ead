import { SvelteMap } from "svelte/reactivity";
import type { Row } from "#worker/fields/values.ts";

export interface Entry {
  id?: string;
  row: Row;
  /** Why it was dropped or failed. */
  reason?: string;
  /** The row that it came from. Fields that differ are marked. */
  before?: Row;
}

/** May give fewer rows than `limit`, where they are large. */
export type LoadRows = (offset: number, limit: number, signal: AbortSignal) => Promise<Entry[]>;

export const PAGE = 50;
const MOST_KEPT = 2000;

/** The part of a long list of rows that has been looked at lately. */
export class Entries {
  error = $state.raw<unknown>();

  readonly #load: LoadRows;
  readonly #kept = new SvelteMap<number, Entry>();

  constructor(load: LoadRows) {
    this.#load = load;
  }

  at(index: number): Entry | undefined {
    return this.#kept.get(index);
  }

  /** Loads what is missing from `first` up to, but not including, `end`. */
  async fill(first: number, end: number, signal: AbortSignal): Promise<void> {
    this.error = undefined;
    try {
      for (let index = first; index < end; index++) {
        if (this.#kept.has(index)) continue;
        const entries = await this.#load(index, PAGE - (index % PAGE), signal);
        if (entries.length === 0) break;
        for (const [step, entry] of entries.entries()) this.#kept.set(index + step, entry);
      }
    } catch (error) {
      if (!signal.aborted) this.error = error;
    }
    if (this.#kept.size <= MOST_KEPT) return;
    for (const index of this.#kept.keys()) if (Math.abs(index - first) > MOST_KEPT / 4) this.#kept.delete(index);
  }
}
