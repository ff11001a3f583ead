import { z } from "zod";
import { perform } from "../actions/perform.ts";
import { createPipeline } from "../actions/pipelines/create-pipeline.ts";
import { mutatePipeline } from "../actions/pipelines/mutate-pipeline.ts";
import { nodeOf } from "../pipeline/document.ts";
import { parseInput } from "../pipeline/input.ts";
import { batchShape, type Mutation } from "../pipeline/mutations.ts";
import { Refusal } from "../pipeline/refusal.ts";
import { pipelineHeading } from "./get-pipeline.ts";
import { showPreview } from "./preview-pipeline.ts";
import { startAndWait } from "./runs.ts";
import { lines } from "./text/data.ts";
import { describeNodes, describeReadiness, describeRefusal } from "./text/pipeline.ts";
import { tool, type ToolContext } from "./tool.ts";
import { lookAt, versionSeen } from "./watching.ts";

/** Beyond this many nodes, only those that the batch touched are described. */
const SMALL_PIPELINE = 20;

const input = z.object({
  pipeline: z.string().optional().describe("The id of the pipeline to change. Leave it out to create one."),
  name: z.string().optional().describe("For a new pipeline."),
  mutations: z
    .array(z.unknown().meta({ type: "object" }))
    .describe(
      "In order, each with its `type`: add_node {id, op, params, from?, label?}; set_params {id, params} (replaces those named; null resets one); remove_node {id}; connect {from, to}; disconnect {from, to}; rename_node {id, to}. `from` is a node or `node.port`; in add_node a list fills several inputs in order.",
    ),
  preview: z.boolean().optional().describe("Also try it on the first rows."),
  run: z.boolean().optional().describe("Also run it on all rows, and show the result."),
  dryRun: z.boolean().optional().describe("Only validate."),
});

async function commit({ pipeline, name, dryRun }: z.output<typeof input>, mutations: Mutation[], context: ToolContext) {
  if (pipeline === undefined) {
    if (name) return perform(createPipeline, { name, mutations, dryRun }, context);
    throw new Refusal(422, "bad_input", "Give `name` to create a pipeline, or `pipeline` to change one.");
  }
  const batch = { mutations: name ? [...mutations, { type: "rename_pipeline", name } as const] : mutations, dryRun };
  const sender = { client: context.caller.id, baseVersion: await versionSeen(context, pipeline) };
  try {
    return { id: pipeline, ...(await perform(mutatePipeline, { pipeline, ...batch, ...sender }, context)) };
  } catch (error) {
    if (!(error instanceof Refusal && error.status === 409)) throw error;
    const { news } = await lookAt(context, pipeline);
    throw new Refusal(409, "conflict", lines(error.message, news, "Keep what they meant, and send your edit again."));
  }
}

/** The edit is committed by now, so a refusal of what follows is news and not a failure. */
const afterwards = (what: string, work: Promise<string>): Promise<string> =>
  work.catch((error: unknown) => {
    if (error instanceof Refusal) return `The edit is saved, but the ${what} was refused. ${describeRefusal(error)}`;
    throw error;
  });

export const editPipeline = tool({
  name: "edit_pipeline",
  title: "Edit the pipeline",
  description:
    "Creates or changes a pipeline in one validated batch, which commits whole or not at all. Send the whole graph at once. Returns each node's fields, the problems and a link to the live canvas.",
  effect: "write",
  input,
  async run(given, context) {
    const { mutations } = parseInput(batchShape, { mutations: given.mutations });
    const { id, version, problems } = await commit(given, mutations, context);
    if (given.dryRun) return `The batch is valid. Nothing was changed. ${describeReadiness(problems)}`;
    await context.chat?.committed(version);
    const touched = new Set(
      mutations.flatMap((each) => ("to" in each ? nodeOf(each.to) : "id" in each ? each.id : [])),
    );
    const { state, news } = await lookAt(context, id, [...touched]);
    const running = given.run && state.problems.length === 0;
    return lines(
      `Saved ${pipelineHeading(context, state)}`,
      describeNodes(state, 0, 4000, state.nodes.length > SMALL_PIPELINE ? touched : undefined),
      news,
      !running && describeReadiness(state.problems),
      given.preview &&
        (!running || !!context.chat) &&
        (await afterwards("preview", showPreview({ pipeline: id }, context))),
      running && (await afterwards("run", startAndWait({ pipeline: id }, context))),
    );
  },
});
