import { blame } from "./job.ts";
import type { Ledger } from "./ledger.ts";
import { assertAllFit } from "./max-rows.ts";
import type { Job } from "./plan.ts";
import { runRowStage } from "./row-stage.ts";
import { StageRun, type Runtime } from "./stage.ts";
import { runWholeStage } from "./whole/index.ts";

/** Does what the ledger lacks of a job. It throws `Halted` if it can go on later, and `NodeFailure` if it cannot. */
export async function execute(job: Job, runtime: Runtime, ledger: Ledger): Promise<void> {
  for (const [index, stage] of job.stages.entries()) {
    if (index < ledger.stagesDone) continue;
    assertAllFit(job, index, ledger.counts());
    const run = new StageRun(job, index, runtime, ledger);
    if (stage.work === "whole") {
      await runWholeStage(run, stage.node).catch((error: unknown) => Promise.reject(blame(stage.node, error)));
    } else {
      await runRowStage(run, stage);
    }
    ledger.endStage(index);
  }
}
