import type { Preview } from "../actions/runs/shapes.ts";
import type { Job } from "../engine/plan.ts";
import { preview } from "../engine/preview.ts";
import { suggest } from "../fields/suggest.ts";
import { previewModels } from "../objects/models.ts";
import { pipelineOf, workspaceOf } from "../objects/stubs.ts";
import { operators } from "../operators/index.ts";
import { upstreamOf, type Pipeline } from "../pipeline/document.ts";
import { Refusal } from "../pipeline/refusal.ts";
import { Bucket } from "../storage/bucket.ts";
import { datasetsOf } from "./prepare.ts";
import { withUsage } from "./record.ts";
import { previewOwner, storeOf } from "./run-storage.ts";

export interface PreviewOptions {
  nodes?: string[];
  rows: number;
  show: number;
  models: "call" | "cached" | "skip";
  budget?: number;
}

function upTo(pipeline: Pipeline, wanted?: string[]): Pipeline {
  const ids = pipeline.nodes.map(({ id }) => id);
  const missing = wanted?.find((id) => !ids.includes(id));
  if (missing !== undefined)
    throw new Refusal(422, "unknown_node", `There is no node \`${missing}\`. ${suggest(missing, ids).hint}`);
  return wanted ? upstreamOf(pipeline, wanted) : pipeline;
}

export async function runPreview(env: Env, workspace: string, id: string, options: PreviewOptions): Promise<Preview> {
  const state = await pipelineOf(env, workspace, id).editor.state();
  const pipeline = upTo(state, options.nodes);
  const faulty = new Set(state.problems.filter(({ code }) => code !== "dead_end").map(({ node }) => node));
  const names = datasetsOf({ ...pipeline, nodes: pipeline.nodes.filter((node) => !faulty.has(node.id)) });
  const datasets: Job["datasets"] = await Promise.all(
    names.map(async (name) => [name, await workspaceOf(env, workspace).datasets.manifest(name)]),
  );
  const bucket = new Bucket(env, workspace);
  const models = previewModels(env, workspace, { budget: options.budget, cachedOnly: options.models !== "call" });
  const previewed = preview({
    ...options,
    pipeline,
    checked: state,
    datasets,
    operators,
    listed: options.nodes,
    source: storeOf(bucket, previewOwner(id)),
    files: bucket.files(previewOwner(id)),
    models: options.models === "skip" ? undefined : models,
  });
  await Promise.allSettled([previewed]);
  const usage = await models.close();
  const { problems, failure, nodes, sources } = await previewed;
  return {
    version: state.version,
    status: failure ? "failed" : nodes.some(([, { failed }]) => failed > 0) ? "partial" : "succeeded",
    reason: failure && { code: "fatal", message: failure.message, node: failure.node },
    problems,
    sources,
    ...withUsage(nodes, usage),
  };
}
