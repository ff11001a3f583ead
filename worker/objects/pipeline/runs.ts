import type { RunFilter } from "../../actions/runs/get-runs.ts";
import type { Run, RunSummary } from "../../actions/runs/shapes.ts";
import type { Table } from "../../engine/table.ts";
import { Refusal } from "../../pipeline/refusal.ts";
import { isLive, summaryOf, type Ending, type Instance, type Report, type RunRecord } from "../../runs/record.ts";
import { deleteStored, previewOwner } from "../../runs/run-storage.ts";
import { newId } from "../../storage/ids.ts";
import type { PipelineHost } from "../pipeline.ts";
import { workspaceOf } from "../stubs.ts";
import { acquire, release, type RunRequest } from "./run-holdings.ts";
import { RunKeeper } from "./run-keeper.ts";
import { RunRecords, type StepName, type StoredStep } from "./run-records.ts";

/** How long pausing or cancelling waits for the instance to store the rows that it has finished. */
const SETTLE_MS = 3000;
const UNSTARTED_MS = 300_000;

const wrongStatus = ({ status, endedAt }: Run, verb: string) =>
  new Refusal(
    409,
    "wrong_status",
    `The run ${endedAt ? `has ended (${status})` : `is ${status}`}, so it cannot be ${verb}.`,
  );

/** A pipeline's runs: what people ask of them, and what their Workflow instances tell of them. */
export class Runs {
  readonly #host: PipelineHost;
  readonly #records: RunRecords;
  readonly #keeper: RunKeeper;
  readonly #turns = new Map<string, Promise<unknown>>();
  readonly #settling = new Map<string, () => void>();

  constructor(host: PipelineHost) {
    this.#host = host;
    this.#records = new RunRecords(host.db);
    this.#keeper = new RunKeeper(host, this.#records);
  }

  get(id: string): Run {
    return this.#records.get(id).run;
  }

  list(filter: RunFilter): RunSummary[] {
    this.#host.parts.editor.current();
    return this.#records.list(filter).map(({ run }) => summaryOf(run));
  }

  parts(id: string, sink: string, only?: StepName): Table {
    return this.#records.parts(id, sink, only);
  }

  start({ id = newId("run"), ...request }: RunRequest): Promise<Run> {
    return this.#inTurn(id, () => this.#start(id, request));
  }

  retry(id: string, request: RunRequest): Promise<Run> {
    const earlier = this.#records.get(id);
    if (isLive(earlier.run)) throw wrongStatus(earlier.run, "retried yet");
    const next = newId("run");
    return this.#inTurn(next, () => this.#start(next, { ...request, limit: earlier.run.limit }, earlier));
  }

  pause(id: string, by: string): Promise<Run> {
    return this.#interrupt(id, "paused", { code: "stopped", message: `Paused by ${by}.` });
  }

  cancel(id: string): Promise<Run> {
    return this.#interrupt(id, "cancelled");
  }

  resume(id: string, budget?: number): Promise<Run> {
    return this.#inTurn(id, async () => {
      const { run, spends } = this.#records.get(id);
      if (!isLive(run) && run.status !== "paused") throw wrongStatus(run, "resumed");
      if (run.reason?.code === "storage") await this.#home.quotas.assertRoom(0);
      if (run.status === "running" && spends) await this.#home.spend.open(id, budget ?? run.budget);
      this.#keeper.change(id, (record) => {
        record.run.budget = budget ?? run.budget;
        if (run.status !== "paused") return;
        Object.assign(record.run, { status: "queued", reason: undefined });
        Object.assign(record, { generation: record.generation + 1, idleSince: undefined });
      });
      await this.#keeper.tend(id);
      return this.get(id);
    });
  }

  remove(id: string): Promise<void> {
    return this.#inTurn(id, async () => {
      const { run, spends } = this.#records.get(id);
      if (spends && run.endedAt === undefined) await this.#home.spend.close(id);
      this.#keeper.wake(id, SETTLE_MS);
      this.#records.remove(id);
      this.#host.parts.reviews.forget(id);
      await release(this.#host, id);
    });
  }

  /** For an instance: the record, unless the run has no more use for it. */
  begin(instance: Instance): RunRecord | undefined {
    const record = this.#keeper.current(instance);
    if (record?.run.status === "running") return record;
    this.#settling.get(instance.run)?.();
    return undefined;
  }

  /** A page of the steps after the one named. */
  steps(id: string, after?: StepName): StoredStep[] {
    return this.#records.steps(id, after);
  }

  /** These two say whether the instance may go on. */
  report(instance: Instance, report: Report): Promise<boolean> {
    return this.#keeper.report(instance, report);
  }

  record(instance: Instance, step: StoredStep): boolean {
    const record = this.#keeper.current(instance);
    if (!record) return false;
    this.#records.saveStep(instance.run, step);
    if (record.stalls > 0) this.#keeper.change(instance.run, (changed) => (changed.stalls = 0));
    return record.run.status === "running";
  }

  /** Says whether the run still exists. */
  async end(instance: Instance, ending: Ending, report: Report): Promise<boolean> {
    await this.#inTurn(instance.run, () => this.#keeper.end(instance, ending, report));
    this.#settling.get(instance.run)?.();
    return this.#records.find(instance.run) !== undefined;
  }

  onTimer(id: string): Promise<void> {
    return this.#inTurn(id, () => (this.#records.find(id) ? this.#keeper.tend(id) : release(this.#host, id)));
  }

  async purge(): Promise<void> {
    const { env, workspace, pipeline } = this.#host;
    for (const id of this.#records.ids()) await this.remove(id);
    await deleteStored(env, workspace, previewOwner(pipeline));
  }

  get #home() {
    return workspaceOf(this.#host.env, this.#host.workspace);
  }

  /** A change of status waits on other objects, so those of one run take turns. */
  #inTurn<T>(id: string, work: () => Promise<T>): Promise<T> {
    const turn = (this.#turns.get(id) ?? Promise.resolve()).then(work, work);
    this.#turns.set(id, turn);
    return turn.finally(() => this.#turns.get(id) === turn && this.#turns.delete(id));
  }

  async #start(id: string, request: RunRequest, earlier?: RunRecord): Promise<Run> {
    if (this.#records.find(id)) return this.get(id);
    // Should a crash cut the start short, the timer finds no record and lets go of what was taken.
    this.#keeper.wake(id, UNSTARTED_MS);
    try {
      this.#records.save(await acquire(this.#host, { id, ...request, createdAt: this.#records.nextTime() }, earlier));
    } catch (error) {
      await release(this.#host, id);
      this.#host.timers.clear("runs", id);
      throw error;
    }
    this.#host.parts.sockets.publish("run", this.get(id));
    await this.#keeper.tend(id);
    return this.get(id);
  }

  async #interrupt(id: string, status: "paused" | "cancelled", reason?: Run["reason"]): Promise<Run> {
    const settled = Promise.withResolvers<void>();
    await this.#inTurn(id, async () => {
      const { run, wakeAt } = this.#records.get(id);
      if (run.status !== status && run.endedAt !== undefined) throw wrongStatus(run, status);
      if (run.status === "running" && wakeAt === undefined) this.#settling.set(id, settled.resolve);
      else settled.resolve();
      if (run.status !== status) await this.#keeper.stop(id, status, reason);
    });
    const timer = setTimeout(settled.resolve, SETTLE_MS);
    await settled.promise;
    clearTimeout(timer);
    this.#settling.delete(id);
    return this.get(id);
  }
}
