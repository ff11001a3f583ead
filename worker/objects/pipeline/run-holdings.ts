import type { Run } from "../../actions/runs/shapes.ts";
import { progressOf } from "../../engine/progress.ts";
import type { Author } from "../../pipeline/protocol.ts";
import { prepareJob } from "../../runs/prepare.ts";
import { NO_USAGE, summaryOf, type RunRecord } from "../../runs/record.ts";
import { deleteStored, runOwner } from "../../runs/run-storage.ts";
import type { Manifest } from "../../storage/manifest.ts";
import type { PipelineHost } from "../pipeline.ts";
import { workspaceOf } from "../stubs.ts";

export interface RunRequest {
  author: Author;
  /** Starting the same id again gives the run that it already names. */
  id?: string;
  version?: number;
  budget?: number;
  limit?: number;
  bypassCache?: boolean;
  /** Rows that stand in for datasets, by name. They are stored below `runs/<id>/`. */
  standIns?: Record<string, Manifest>;
}

/** Takes what a new run holds outside its pipeline's object: datasets, a stored job, a slot and a line in the list. */
export async function acquire(
  { env, workspace, pipeline: pipelineId, parts }: PipelineHost,
  { version, standIns, bypassCache, ...request }: RunRequest & Pick<Run, "id" | "createdAt">,
  earlier?: RunRecord,
): Promise<RunRecord> {
  const { id, limit } = request;
  const home = workspaceOf(env, workspace);
  const head = parts.editor.current();
  const pipeline = version === undefined ? head.pipeline : parts.editor.at(version);
  const retryOf = earlier?.run.id;
  await home.quotas.assertRoom(0);
  const job = await prepareJob(env, workspace, { run: id, pipeline, limit, standIns, retryOf });
  await home.quotas.takeRunSlot(id);
  const run: Run = {
    ...request,
    pipeline: pipelineId,
    pipelineName: pipeline.name,
    version: version ?? head.version,
    status: "queued",
    retryOf,
    outputs: job.nodes.filter(({ ports }) => ports.length === 0).map((node) => node.id),
    ...progressOf(job, 0, []),
    bytes: 0,
    usage: NO_USAGE,
  };
  await home.runs.add(summaryOf(run));
  const spends = job.nodes.some(({ kind }) => kind === "task" || kind === "lookup");
  return {
    run,
    revision: 0,
    generation: 0,
    stagesDone: 0,
    stalls: 0,
    spends,
    bypassCache,
    first: earlier?.first ?? id,
  };
}

/** Lets go of all that `acquire` took, and of what the run has stored since. */
export async function release({ env, workspace }: PipelineHost, id: string): Promise<void> {
  const { runs, quotas, datasets } = workspaceOf(env, workspace);
  await runs.forget(id);
  await Promise.all([deleteStored(env, workspace, runOwner(id)), datasets.release(id)]);
  await quotas.releaseRunSlot(id);
}
