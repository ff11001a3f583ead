import { z } from "zod";
import { pipelineOf } from "../../objects/stubs.ts";
import { action } from "../action.ts";
import { inPipeline } from "../pipelines/shapes.ts";
import { done } from "../shapes.ts";
import { publishedShape, triggersShape } from "./shapes.ts";

export const getTriggers = action({
  name: "get_triggers",
  summary: "Gives a pipeline's published version, webhooks, schedules and notices",
  route: "GET W/pipelines/:pipeline/triggers",
  access: "viewer",
  input: inPipeline,
  output: triggersShape,
  async run({ pipeline }, { env, workspace, caller }) {
    const overview = await pipelineOf(env, workspace, pipeline).triggers.overview();
    // The path of a notice's URL is often a secret of the receiver's.
    const notices = overview.notices.map((notice) => ({ ...notice, url: `${new URL(notice.url).origin}/…` }));
    return caller.role === "viewer" ? { ...overview, notices } : overview;
  },
});

export const publish = action({
  name: "publish_pipeline",
  summary: "Makes a version, by default the draft, the one that triggers run. A version with problems is refused",
  route: "POST W/pipelines/:pipeline/publish",
  access: "editor",
  input: inPipeline.extend({ version: z.int().min(1).optional() }),
  output: publishedShape,
  audit: ({ pipeline }, { version }) => `Published version ${version} of ${pipeline}`,
  run: ({ pipeline, version }, { env, workspace, caller }) =>
    pipelineOf(env, workspace, pipeline).triggers.publish(caller.name, version),
});

export const unpublish = action({
  name: "unpublish_pipeline",
  summary: "Withdraws the published version, so that no trigger starts a run",
  route: "DELETE W/pipelines/:pipeline/publish",
  access: "editor",
  input: inPipeline,
  output: done,
  audit: ({ pipeline }) => `Withdrew the published version of ${pipeline}`,
  async run({ pipeline }, { env, workspace }) {
    await pipelineOf(env, workspace, pipeline).triggers.unpublish();
    return { ok: true as const };
  },
});
