import { makeJob, NodeFailure } from "../engine/job.ts";
import { assertAllFit } from "../engine/max-rows.ts";
import type { Job } from "../engine/plan.ts";
import { workspaceOf } from "../objects/stubs.ts";
import { operators } from "../operators/index.ts";
import type { Pipeline } from "../pipeline/document.ts";
import { describeProblem, type Problem } from "../pipeline/problems.ts";
import { Refusal } from "../pipeline/refusal.ts";
import { validate } from "../pipeline/validate.ts";
import { Bucket } from "../storage/bucket.ts";
import type { Manifest } from "../storage/manifest.ts";
import { loadJob, runOwner, saveJob } from "./run-storage.ts";

export interface Preparing {
  run: string;
  pipeline: Pipeline;
  limit?: number;
  standIns?: Record<string, Manifest>;
  /** A run whose rows this one reads again. */
  retryOf?: string;
}

export const datasetsOf = ({ nodes }: Pipeline): string[] => [
  ...new Set(
    nodes.flatMap(({ op, params }) => (op === "dataset" && typeof params.dataset === "string" ? [params.dataset] : [])),
  ),
];

function cannotRun(problems: Problem[]): Refusal {
  const more = problems.length > 1 ? ` There are ${problems.length - 1} more problems.` : "";
  return new Refusal(422, "cannot_run", `The pipeline cannot run: ${describeProblem(problems[0]!)}${more}`, problems);
}

/** Posted rows and their files belong to their run, so a retry takes a copy that outlasts it. */
async function datasetsAgain(bucket: Bucket, earlier: string, run: string): Promise<Job["datasets"]> {
  const { datasets } = await loadJob(bucket, earlier);
  const moved = (key: string) => key.replace(runOwner(earlier), runOwner(run));
  const ownFiles = new RegExp(`(?<="\\$file":")${runOwner(earlier)}/files/[0-9a-f]{64}`, "g");
  for (const shard of datasets.flatMap(([, { shards }]) => shards)) {
    const key = moved(shard.key);
    if (key === shard.key) continue;
    const text = new TextDecoder().decode(await bucket.bytes(shard.key));
    for (const file of new Set(text.match(ownFiles))) {
      const object = await bucket.open(file);
      if (object) await bucket.put(moved(file), object.body);
    }
    await bucket.put(key, text.replace(ownFiles, moved));
    shard.key = key;
  }
  return datasets;
}

/** Pins the datasets, validates the pipeline against those versions, then plans and stores the job (P1, R1). */
export async function prepareJob(
  env: Env,
  workspace: string,
  { run, pipeline, limit, standIns = {}, retryOf }: Preparing,
): Promise<Job> {
  const home = workspaceOf(env, workspace);
  const bucket = new Bucket(env, workspace);
  const given = new Map(retryOf ? await datasetsAgain(bucket, retryOf, run) : Object.entries(standIns));
  const [pinned, catalog] = await Promise.all([
    home.datasets.pin(
      run,
      datasetsOf(pipeline).filter((name) => !given.has(name)),
    ),
    home.pipelines.catalog(),
    retryOf && home.datasets.sharePins(retryOf, run),
  ]);
  const datasets = [...given, ...pinned.map(({ name, manifest }): [string, Manifest] => [name, manifest])];
  const read = datasets.map(([name, { rows, fields }]) => ({ name, rows, fields }));
  const others = catalog.datasets.filter(({ name }) => !datasetsOf(pipeline).includes(name));
  const checked = validate(pipeline, operators, { ...catalog, datasets: [...read, ...others] });
  if (checked.problems.length > 0) throw cannotRun(checked.problems);
  try {
    const job = await makeJob(
      pipeline,
      checked,
      { datasets, limit, sample: false },
      { operators, files: bucket.files(runOwner(run)) },
    );
    assertAllFit(job);
    await saveJob(bucket, run, job);
    return job;
  } catch (error) {
    if (!(error instanceof NodeFailure)) throw error;
    throw cannotRun([{ code: "cannot_run", severity: "wrong", node: error.node, message: error.message }]);
  }
}
