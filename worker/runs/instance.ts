import type { WorkflowStep } from "cloudflare:workers";
import { execute } from "../engine/execute.ts";
import { NodeFailure, settingOf } from "../engine/job.ts";
import { Ledger } from "../engine/ledger.ts";
import type { StepResult } from "../engine/output.ts";
import type { Job } from "../engine/plan.ts";
import { Halted, STOPPED, type Runtime } from "../engine/stage.ts";
import { runModels } from "../objects/models.ts";
import { pipelineOf, workspaceOf } from "../objects/stubs.ts";
import { operators } from "../operators/index.ts";
import { output, type OutputParams } from "../operators/whole/output.ts";
import { Fatal } from "../pipeline/logic.ts";
import { parseParams } from "../pipeline/parameters.ts";
import { Bucket } from "../storage/bucket.ts";
import { deliverOutput } from "../storage/datasets/deliver.ts";
import { logError } from "../storage/log.ts";
import { boundedStore } from "./bounded-store.ts";
import { DurableSteps, InstanceFull } from "./durable-steps.ts";
import { WHOLE_ISOLATE, withShare } from "./isolate-share.ts";
import { metered } from "./metered.ts";
import type { Ending, Instance, RunRecord } from "./record.ts";
import { Reporter } from "./reporter.ts";
import { openRows } from "./rows.ts";
import { deleteStored, loadJob, runOwner, storeOf } from "./run-storage.ts";

export interface InstanceParams extends Instance {
  workspace: string;
  pipeline: string;
}

function endingOf(error: unknown): Ending {
  if (error instanceof InstanceFull) return { status: "again" };
  if (error instanceof Halted) {
    const reason = { code: error.code, message: error.message, node: error.node };
    return { status: error.code === "waiting" ? "waiting" : "paused", reason };
  }
  if (error instanceof NodeFailure || error instanceof Fatal) {
    return { status: "failed", reason: { code: "fatal", message: error.message, node: (error as NodeFailure).node } };
  }
  logError("run_failed", error);
  return {
    status: "paused",
    reason: {
      code: "error",
      message: "A step failed several times, for a fault of the service. Resume the run to try it again.",
    },
  };
}

/** A run this small need not wait for others. Nor does a step that mostly waits on a model. */
const SMALL_BYTES = 2 ** 20;

function takingTurns<T>(job: Job, ledger: Ledger, stage: number, step: () => Promise<T>): Promise<T> {
  const { work } = job.stages[stage]!;
  const read = job.datasets.reduce(
    (sum, [, { rows, bytes }]) => sum + bytes * Math.min(1, (job.limit ?? Infinity) / rows),
    0,
  );
  if (work === "calls" || work === "files" || read + ledger.bytes < SMALL_BYTES) return step();
  return withShare(work === "whole" ? WHOLE_ISOLATE : 1, step);
}

async function loadLedger(
  { steps }: ReturnType<typeof pipelineOf>["runs"],
  { run, stagesDone }: RunRecord,
): Promise<Ledger> {
  const ledger = new Ledger();
  for (let page = await steps(run.id); page.length > 0; page = await steps(run.id, page.at(-1))) {
    for (const { stage, step, result } of page) ledger.set(stage, step, JSON.parse(result) as StepResult);
  }
  ledger.stagesDone = stagesDone;
  return ledger;
}

/** Puts the rows of each output that names a dataset into it. */
async function deliver(
  env: Env,
  workspace: string,
  { run, first }: RunRecord,
  job: Job,
  steps: DurableSteps,
  assertWanted: () => Promise<void>,
): Promise<void> {
  // A trial on the first rows must not replace a dataset, or leave rows in it that the whole run appends again.
  if (job.limit !== undefined) return;
  for (const node of run.outputs) {
    const { dataset, mode, key } = parseParams(output, settingOf(job, node).params) as OutputParams;
    if (dataset === undefined) continue;
    await steps.do(`deliver ${node}`, async () => {
      const { table } = await openRows(env, workspace, { run: run.id, node });
      await deliverOutput(env, workspace, { ...run, first }, { node, dataset, mode, key, table, assertWanted });
    });
  }
}

/** Takes a run as far as one Workflow instance can, and tells its record how that ended. */
export async function runInstance(env: Env, params: InstanceParams, step: WorkflowStep): Promise<void> {
  const { workspace, pipeline, run } = params;
  const { runs } = pipelineOf(env, workspace, pipeline);
  const record = await runs.begin(params);
  if (!record) return;
  const bucket = new Bucket(env, workspace);
  const [job, ledger, endpoints] = await Promise.all([
    loadJob(bucket, run),
    loadLedger(runs, record),
    record.spends ? workspaceOf(env, workspace).endpoints.list() : [],
  ]);
  const steps = new DurableSteps(step);
  const reporter = new Reporter(job, ledger, (report) => runs.report(params, report));

  const runtime: Runtime = {
    ...metered(steps, {
      store: boundedStore(
        storeOf(bucket, runOwner(run)),
        workspaceOf(env, workspace).quotas.assertRoom,
        reporter.signal,
      ),
      files: bucket.files(runOwner(run)),
      models: () => runModels(env, workspace, { run, bypassCache: record.bypassCache }),
    }),
    operators,
    concurrency: (name) => endpoints.find((endpoint) => endpoint.name === name)?.maxConcurrency,
    signal: reporter.signal,
    async step(stage, index, work) {
      steps.assertRoom();
      return steps.do(`stage ${stage}, step ${index}`, async () => {
        const result = await takingTurns(job, ledger, stage, work);
        if (!(await runs.record(params, { stage, step: index, result: JSON.stringify(result) }))) reporter.abort();
        return result;
      });
    },
  };

  const assertWanted = async () => {
    await reporter.send();
    if (reporter.signal.aborted) throw new Halted(STOPPED);
  };

  let ending: Ending = { status: "done" };
  try {
    await execute(job, runtime, ledger);
    // From here on no stage is begun again, so what only the stages read can go.
    await assertWanted();
    const scratch = ledger.dropScratch();
    if (scratch.length > 0) await steps.do("delete scratch", () => bucket.delete(scratch));
    await deliver(env, workspace, { ...record, run: await runs.get(run) }, job, steps, assertWanted);
  } catch (error) {
    ending = endingOf(error);
  }
  const report = await reporter.finish(ending);
  await steps.do("end", async () => {
    // A run that was deleted meanwhile may have been written to since.
    if (!(await runs.end(params, ending, report))) await deleteStored(env, workspace, runOwner(run));
  });
}
