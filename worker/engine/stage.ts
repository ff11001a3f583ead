import type { Models } from "../models/contract.ts";
import type { Logic } from "../pipeline/logic.ts";
import { Counts } from "./counts.ts";
import { logicOf, type Workshop } from "./job.ts";
import type { Ledger } from "./ledger.ts";
import { Output, type StepResult } from "./output.ts";
import type { Job } from "./plan.ts";
import type { Span, Store } from "./table.ts";
import { Tables } from "./tables.ts";

/** What the engine needs of the place where it runs. */
export interface Runtime extends Workshop {
  store: Store;
  /** Model access for one step. */
  models(): Models;
  /** How many calls a model endpoint takes at once, if that is known. */
  concurrency?(endpoint: string): number | null | undefined;
  /** Does the work durably, trying it again if it throws, and keeps the result for a later `Ledger`. */
  step(stage: number, index: number, work: () => Promise<StepResult>): Promise<StepResult>;
  /** Stops the run where it is, keeping the rows that are finished. */
  signal: AbortSignal;
}

/** The run has stopped short, and can go on from its ledger. */
export class Halted extends Error {
  readonly code: string;
  readonly node?: string;

  constructor({ code, message, node }: { code: string; message: string; node?: string }) {
    super(message);
    this.code = code;
    this.node = node;
  }
}

export const STOPPED = { code: "stopped", message: "The run was stopped." } as const;

type Work = (out: Output, step: number) => Promise<void>;

/** One stage under way. It must ask for the same steps in the same order each time, as their numbers name them. */
export class StageRun {
  readonly job: Job;
  readonly index: number;
  readonly runtime: Runtime;
  readonly store: Store;
  readonly tables: Tables;
  /** Set off when the run is stopped, or when one step has failed it and the others should spend no more. */
  readonly signal: AbortSignal;
  readonly #failing = new AbortController();
  readonly #ledger: Ledger;
  #steps = 0;

  constructor(job: Job, index: number, runtime: Runtime, ledger: Ledger) {
    this.job = job;
    this.index = index;
    this.runtime = runtime;
    this.store = runtime.store;
    this.tables = new Tables(job, (sink) => ledger.parts(sink));
    this.signal = AbortSignal.any([runtime.signal, this.#failing.signal]);
    this.#ledger = ledger;
  }

  logic(node: string): Promise<Logic> {
    return logicOf(this.job, node, this.runtime);
  }

  blobs(name: string): Span[] {
    return this.#ledger.blobs(name);
  }

  async step(work: Work): Promise<StepResult> {
    const step = this.#steps++;
    const kept = this.#ledger.get(this.index, step);
    if (kept && !kept.halt) return kept;
    if (this.signal.aborted) throw new Halted(STOPPED);
    const result = await this.runtime.step(this.index, step, async () => {
      const out = new Output(this.store);
      this.#ledger.watch(step, out.counts);
      try {
        await work(out, step);
        return await out.finish();
      } catch (error) {
        this.#ledger.watch(step, new Counts());
        throw error;
      }
    });
    this.#ledger.set(this.index, step, result);
    return result;
  }

  /**
   * A step for each item, `width` at a time. After an error or a halt no more begin, and those under way end first.
   * Rows that wait for a Message Batch hold up no others, so that all join it; a preview just goes on without them.
   */
  async steps<T>(
    items: T[],
    width: number,
    work: (item: T, out: Output, step: number) => Promise<void>,
  ): Promise<void> {
    const queue = items.values();
    const stops: unknown[] = [];
    let waiting: Halted | undefined;
    const lane = async () => {
      for (const item of queue) {
        if (stops.length > 0) return;
        const { halt } = await this.step((out, step) => work(item, out, step));
        if (!halt || this.job.sample) continue;
        if (halt.code === "waiting") waiting ??= new Halted(halt);
        else throw new Halted(halt);
      }
    };
    const stopping = (error: unknown) => {
      stops.push(error);
      if (!(error instanceof Halted)) this.#failing.abort();
    };
    await Promise.all(Array.from({ length: width }, () => lane().catch(stopping)));
    const halts = stops.filter((stop) => stop instanceof Halted);
    const gravest = stops.find((stop) => !(stop instanceof Halted)) ?? halts.find(({ code }) => code !== "stopped");
    const stop = gravest ?? waiting ?? halts[0];
    if (stop) throw stop;
  }
}
