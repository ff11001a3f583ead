import type { Run } from "../../actions/runs/shapes.ts";
import {
  applyReport,
  isLive,
  summaryOf,
  withUsage,
  type Ending,
  type Instance,
  type Report,
  type RunRecord,
} from "../../runs/record.ts";
import { log, logError } from "../../storage/log.ts";
import type { PipelineHost } from "../pipeline.ts";
import { workspaceOf } from "../stubs.ts";
import type { RunRecords } from "./run-records.ts";

const WATCH_MS = 2000;
/** How long an instance may be silent: when this object has just restarted, as after a crash, and otherwise. */
const GRACE_MS = { restarted: 2000, running: 30_000 };
const MAX_STALLS = 12;
const LIST_EVERY_MS = 2000;
const SLOT_EVERY_MS = 60_000;
/** Calls that were under way when a run stopped are still charged to it. */
const LATE_USAGE_MS = 15 * 60_000;

const clamp = (value: number, least: number, most: number) => Math.min(Math.max(value, least), most);

interface Watch {
  silentAt: number;
  listedAt: number;
  slotAt: number;
}

/**
 * Sees that each run that should be going has a live Workflow instance, and that the workspace hears of its changes.
 * A run's one timer does whatever its status calls for, so anything that a crash cuts short is done again.
 */
export class RunKeeper {
  readonly #host: PipelineHost;
  readonly #records: RunRecords;
  readonly #watches = new Map<string, Watch>();

  constructor(host: PipelineHost, records: RunRecords) {
    this.#host = host;
    this.#records = records;
  }

  get #home() {
    return workspaceOf(this.#host.env, this.#host.workspace);
  }

  /** Reads, changes, saves and publishes a record, with no wait in between. */
  change(id: string, change: (record: RunRecord) => void): RunRecord {
    const record = this.#records.get(id);
    const before = JSON.stringify(record);
    change(record);
    if (JSON.stringify(record) !== before) {
      this.#records.save(record);
      this.#host.parts.sockets.publish("run", record.run);
    }
    return record;
  }

  wake(id: string, inMs: number): void {
    this.#host.timers.set("runs", id, Date.now() + inMs);
  }

  list({ run, revision }: RunRecord): Promise<void> {
    return this.#home.runs.note(summaryOf(run), revision);
  }

  async tend(id: string): Promise<void> {
    const record = this.#records.find(id);
    if (record?.run.status === "queued") await this.#admit(record);
    else if (record?.run.status === "running") await this.#watch(record);
    else if (record) await this.#wrapUp(record);
  }

  async #admit({ run, spends }: RunRecord): Promise<void> {
    this.wake(run.id, clamp((Date.now() - run.createdAt) / 10, 1000, 20_000));
    if (!(await this.#home.quotas.takeRunSlot(run.id))) return this.list(this.#records.get(run.id));
    if (spends) await this.#home.spend.open(run.id, run.budget);
    await this.#launch(run.id);
  }

  async #launch(id: string): Promise<void> {
    const { env, workspace, pipeline } = this.#host;
    const record = this.change(id, (changed) => {
      Object.assign(changed, { generation: changed.generation + 1, wakeAt: undefined });
      Object.assign(changed.run, { status: "running", startedAt: changed.run.startedAt ?? Date.now() });
    });
    this.#watches.set(id, {
      silentAt: Date.now() + GRACE_MS.running,
      listedAt: Date.now(),
      slotAt: this.#watches.get(id)?.slotAt ?? Date.now(),
    });
    this.wake(id, WATCH_MS);
    const { generation } = record;
    await Promise.all([
      env.RUN.create({ id: `${id}-${generation}`, params: { workspace, pipeline, run: id, generation } }),
      this.list(record),
    ]);
  }

  async #watch({ run: { id }, wakeAt, stalls, idleSince = 0 }: RunRecord): Promise<void> {
    const now = Date.now();
    const watch = this.#watches.get(id) ?? { silentAt: now + GRACE_MS.restarted, listedAt: 0, slotAt: 0 };
    this.#watches.set(id, watch);
    this.wake(id, wakeAt === undefined ? WATCH_MS : wakeAt - now);
    if (now - watch.slotAt > SLOT_EVERY_MS) {
      watch.slotAt = now;
      await this.#home.quotas.takeRunSlot(id);
    }
    if (now < (wakeAt ?? watch.silentAt)) return;
    if (wakeAt === undefined) {
      log("run_stalled", { run: id, stalls });
      if (stalls >= MAX_STALLS)
        return this.stop(id, "paused", {
          code: "error",
          message:
            "The run keeps stopping at the same step, which may need more memory than there is. Resume it to try again.",
        });
      this.change(id, (record) => record.stalls++);
    } else {
      // An instance would redo every shard, only to be told to wait again.
      const early = await this.#home.spend.awaitsBatch(id);
      if (this.#records.find(id)?.wakeAt !== wakeAt) return;
      if (early) return this.wake(id, clamp((now - idleSince) / 8, 500, 30_000));
    }
    await this.#launch(id);
  }

  /** The record, if the instance is the one that the run goes by. */
  current({ run, generation }: Instance): RunRecord | undefined {
    const record = this.#records.find(run);
    if (record?.generation !== generation) return undefined;
    if (isLive(record.run))
      this.#watches.set(run, {
        listedAt: 0,
        slotAt: 0,
        ...this.#watches.get(run),
        silentAt: Date.now() + GRACE_MS.running,
      });
    return record;
  }

  async report(instance: Instance, report: Report): Promise<boolean> {
    const usage = this.current(instance)?.spends ? await this.#home.spend.usage(instance.run) : undefined;
    if (this.current(instance)?.run.status !== "running") return false;
    const record = this.change(instance.run, (changed) => {
      if (report.progress > changed.run.progress) {
        Object.assign(changed, { stalls: 0, idleSince: undefined });
        changed.run.reason = undefined;
      }
      // After a wait, an instance counts its rows afresh, which is no news until it gets further.
      if (changed.run.reason) return;
      applyReport(changed, report);
      if (usage) Object.assign(changed.run, withUsage(Object.entries(changed.run.nodes), usage));
    });
    const watch = this.#watches.get(instance.run)!;
    if (Date.now() - watch.listedAt > LIST_EVERY_MS) {
      watch.listedAt = Date.now();
      this.list(record).catch((error: unknown) => logError("listing_failed", error, { run: instance.run }));
    }
    return true;
  }

  async end(instance: Instance, ending: Ending, report: Report): Promise<void> {
    if (!this.current(instance)) return;
    const { run, idleSince = Date.now() } = this.change(instance.run, (record) => applyReport(record, report));
    if (run.status !== "running") return this.list(this.#records.get(run.id));
    if (ending.status === "again") return this.#launch(run.id);
    if (!("reason" in ending)) return this.stop(run.id, run.rows.failed > 0 ? "partial" : "succeeded");
    if (ending.status !== "waiting") return this.stop(run.id, ending.status, ending.reason);
    const delay = clamp((Date.now() - idleSince) / 2, 2000, 60_000);
    this.wake(run.id, delay);
    await this.list(
      this.change(run.id, (record) => {
        Object.assign(record, { idleSince, wakeAt: Date.now() + delay });
        record.run.reason = ending.reason;
      }),
    );
  }

  /** Ends or pauses a run. Its instance learns of it when it next reports. */
  async stop(id: string, status: Run["status"], reason?: Run["reason"]): Promise<void> {
    const { spend } = this.#home;
    const { spends } = this.#records.get(id);
    if (spends && status === "paused") await spend.stop(id);
    const usage = spends ? await (status === "paused" ? spend.usage(id) : spend.close(id)) : undefined;
    const record = this.change(id, (changed) => {
      const { run } = changed;
      Object.assign(changed, { idleSince: Date.now(), wakeAt: undefined, stalls: 0 });
      Object.assign(run, {
        status,
        reason,
        secondsLeft: undefined,
        endedAt: status === "paused" ? undefined : Date.now(),
      });
      for (const node of Object.values(run.nodes).filter(({ state }) => state === "running")) {
        Object.assign(node, { state: "waiting", expected: undefined, secondsLeft: undefined });
      }
      if (usage) Object.assign(run, withUsage(Object.entries(run.nodes), usage));
    });
    this.#watches.delete(id);
    this.wake(id, WATCH_MS);
    this.#host.parts.notices.runStopped(id);
    log("run_stopped", { run: id, status, code: reason?.code });
    await Promise.all([this.#home.quotas.releaseRunSlot(id), this.list(record)]);
    const next = this.#records.oldestQueued();
    if (next) this.wake(next, 0);
  }

  async #wrapUp({ run: { id, status }, spends, idleSince = 0 }: RunRecord): Promise<void> {
    const usage = spends ? await this.#home.spend.usage(id) : undefined;
    const idle = Date.now() - idleSince;
    const record = this.change(id, ({ run }) => {
      if (usage && idle < 2 * LATE_USAGE_MS) Object.assign(run, withUsage(Object.entries(run.nodes), usage));
    });
    await Promise.all([this.#home.quotas.releaseRunSlot(id), this.list(record)]);
    if (spends && status !== "succeeded" && status !== "partial" && idle < LATE_USAGE_MS)
      this.wake(id, Math.max(idle, WATCH_MS));
  }
}
