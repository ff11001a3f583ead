import { Counts, type Counted } from "./counts.ts";
import { named, type StepResult } from "./output.ts";
import type { Part, Span, Table } from "./table.ts";

/** The results of a run's steps so far, from which it can go on at any time. */
export class Ledger {
  /** The stages that have ended. */
  stagesDone = 0;
  bytes = 0;
  readonly #stages: (StepResult | undefined)[][] = [];
  readonly #settled = new Counts();
  /** For the steps that are under way or halted, which all belong to one stage. */
  readonly #open = new Map<number, Counts>();

  get(stage: number, step: number): StepResult | undefined {
    return this.#stages[stage]?.[step];
  }

  set(stage: number, step: number, result: StepResult): void {
    (this.#stages[stage] ??= [])[step] = result;
    this.bytes += result.bytes;
    this.#open.delete(step);
    if (result.halt) this.watch(step, new Counts().add(result.counts));
    else this.#settled.add(result.counts);
  }

  watch(step: number, counts: Counts): void {
    this.#open.set(step, counts);
  }

  endStage(stage: number): void {
    if (stage < this.stagesDone) return;
    this.stagesDone = stage + 1;
    if (!this.#stages[stage]?.some((result) => result?.halt)) return;
    for (const counts of this.#open.values()) this.#settled.add(counts.list());
    this.#open.clear();
  }

  parts(sink: string): Table {
    return this.results().flatMap(({ parts }) => named(parts, sink));
  }

  blobs(name: string): Span[] {
    return this.results().flatMap(({ blobs }) => named(blobs, name));
  }

  /** The keys of the objects that hold only spilled keys and piles, which no longer count as stored. */
  dropScratch(): string[] {
    const keysOf = ({ lines, views = [] }: Part) => [
      lines[0],
      ...views.flatMap((view) => ("mask" in view ? [view.mask[0]] : [])),
    ];
    const needed = new Set(this.results().flatMap(({ parts }) => parts.flatMap(([, part]) => keysOf(part))));
    const scratch = this.results()
      .flatMap(({ blobs }) => blobs.map(([, span]) => span))
      .filter(([key]) => !needed.has(key));
    for (const [, , length] of scratch) this.bytes -= length;
    return [...new Set(scratch.map(([key]) => key))];
  }

  counts(): Counted {
    const total = new Counts().add(this.#settled.list());
    for (const counts of this.#open.values()) total.add(counts.list());
    return total.list();
  }

  results(): StepResult[] {
    return this.#stages.flat().filter((result) => result !== undefined);
  }
}
