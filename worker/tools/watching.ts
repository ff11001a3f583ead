import type { Context } from "../actions/action.ts";
import { perform } from "../actions/perform.ts";
import { getHistory } from "../actions/pipelines/get-history.ts";
import { getPipeline } from "../actions/pipelines/get-pipeline.ts";
import { authorOf } from "../auth/caller.ts";
import { pipelineOf } from "../objects/stubs.ts";
import type { PipelineState } from "../pipeline/protocol.ts";
import { describeChanges } from "./text/pipeline.ts";

const RECENT_COMMITS = 30;

const agentsOf = ({ env, workspace }: Context, pipeline: string) => pipelineOf(env, workspace, pipeline).agents;

export const versionSeen = (context: Context, pipeline: string): Promise<number | undefined> =>
  agentsOf(context, pipeline).seen(context.caller.id);

/** The pipeline as it is now, and what others have changed since this agent last looked, or else lately. */
export async function lookAt(
  context: Context,
  pipeline: string,
  nodes: string[] = [],
): Promise<{ state: PipelineState; news: string }> {
  const [state, seen] = await Promise.all([
    perform(getPipeline, { pipeline }, context),
    versionSeen(context, pipeline),
  ]);
  const [{ items }] = await Promise.all([
    perform(getHistory, { pipeline, limit: RECENT_COMMITS, before: state.version + 1 }, context),
    agentsOf(context, pipeline).saw(authorOf(context.caller), state.version, nodes),
  ]);
  const unseen = items.filter(({ version, author }) => version > (seen ?? 1) && author.id !== context.caller.id);
  return { state, news: describeChanges(`Changed by others ${seen ? "since you last looked" : "lately"}:`, unseen) };
}
