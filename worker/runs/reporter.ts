import type { Counted } from "../engine/counts.ts";
import type { Ledger } from "../engine/ledger.ts";
import type { Job } from "../engine/plan.ts";
import { progressOf } from "../engine/progress.ts";
import { logError } from "../storage/log.ts";
import type { Ending, Report } from "./record.ts";

const EVERY_MS = 400;

/** Sends a run's live counts to its record. That shows the instance to be alive, and the answer says if it may go on. */
export class Reporter {
  readonly #job: Job;
  readonly #ledger: Ledger;
  readonly #tell: (report: Report) => Promise<boolean>;
  readonly #stop = new AbortController();
  readonly #timer = setInterval(() => void this.#tick(), EVERY_MS);
  #sending: Promise<void> | undefined;
  #since: { stage: number; at: number; before: Counted } | undefined;

  constructor(job: Job, ledger: Ledger, tell: (report: Report) => Promise<boolean>) {
    [this.#job, this.#ledger, this.#tell] = [job, ledger, tell];
  }

  get signal(): AbortSignal {
    return this.#stop.signal;
  }

  abort(): void {
    this.#stop.abort();
  }

  async send(): Promise<void> {
    await this.#sending;
    if (!(await this.#tell(this.#report(true)))) this.abort();
  }

  async finish({ status }: Ending): Promise<Report> {
    clearInterval(this.#timer);
    await this.#sending;
    return this.#report(status === "again" || status === "waiting");
  }

  #tick(): void {
    this.#sending ??= this.send()
      .catch((error: unknown) => logError("report_failed", error))
      .finally(() => (this.#sending = undefined));
  }

  #report(underWay: boolean): Report {
    const { stagesDone, bytes } = this.#ledger;
    const counted = this.#ledger.counts();
    if (this.#since?.stage !== stagesDone) this.#since = { stage: stagesDone, at: Date.now(), before: counted };
    const pace = { seconds: (Date.now() - this.#since.at) / 1000, before: this.#since.before };
    return { ...progressOf(this.#job, stagesDone, counted, underWay ? pace : undefined), stagesDone, bytes };
  }
}
