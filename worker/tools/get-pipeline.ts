import { z } from "zod";
import type { Context } from "../actions/action.ts";
import type { PipelineState } from "../pipeline/protocol.ts";
import { lines } from "./text/data.ts";
import { describeNodes, describeReadiness } from "./text/pipeline.ts";
import { pageUrl, pipelineId, tool } from "./tool.ts";
import { lookAt } from "./watching.ts";

export const pipelineHeading = (context: Context, { id, name, version }: PipelineState): string =>
  `${JSON.stringify(name)} ${id} v${version} ${pageUrl(context, `pipelines/${id}`)}`;

export const getPipeline = tool({
  name: "get_pipeline",
  title: "Read the pipeline",
  description: "A pipeline as it is now, with parameters in full, fields, problems and others' recent edits.",
  effect: "read",
  input: z.object({ pipeline: pipelineId, nodes: z.array(z.string()).optional().describe("Only these.") }),
  async run({ pipeline, nodes }, context) {
    const { state, news } = await lookAt(context, pipeline, nodes);
    return lines(
      pipelineHeading(context, state),
      describeNodes(state, nodes ? 20_000 : 2000, nodes ? 110_000 : 20_000, nodes && new Set(nodes)),
      describeReadiness(state.problems),
      news,
    );
  },
});
