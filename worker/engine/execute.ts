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
    try {
      await (stage.work === "whole" ? runWholeStage(run, stage.node) : runRowStage(run, stage));
    } catch (error) {
      throw blame(stage.work === "whole" ? stage.node : stage.reads.node, error);
    }
    ledger.endStage(index);
  }
}
