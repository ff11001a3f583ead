import { z } from "zod";
import type { Context } from "../actions/action.ts";
import { listDatasets } from "../actions/datasets/datasets.ts";
import { getDatasetRows } from "../actions/datasets/rows.ts";
import { perform } from "../actions/perform.ts";
import { rulesOf } from "../actions/pipelines/editor.ts";
import { listPipelines } from "../actions/pipelines/list-pipelines.ts";
import { listPipelineRuns } from "../actions/runs/get-runs.ts";
import { operators } from "../operators/index.ts";
import type { Catalog } from "../pipeline/catalog.ts";
import { blueprint, recipes, skills } from "../skills/index.ts";
import { pipelineHeading } from "./get-pipeline.ts";
import { datasetLine } from "./get-rows.ts";
import { clip, DATA_NOTICE, fitLines, lines } from "./text/data.ts";
import { describeOperators } from "./text/operators.ts";
import { describeNodes, describeReadiness } from "./text/pipeline.ts";
import { describeSample } from "./text/sample.ts";
import { tool } from "./tool.ts";
import { lookAt } from "./watching.ts";

const CONTEXT_CHARS = 24_000;
const SAMPLED_DATASETS = 6;
const SAMPLE_ROWS = 200;
const SAMPLE_CHARS = 1400;

const names = (items: { name: string }[]) => items.map(({ name }) => name).join(", ");

/** What is the same in every workspace: how to build, and what with. */
export const GUIDE = [
  blueprint.text.trim(),
  `# Skills\nget_reference has advice on: ${names(skills.filter((skill) => skill !== blueprint))}. Whole pipelines to adapt: ${names(recipes)}.`,
  describeOperators(operators),
].join("\n\n");

const more = (what: string) => (count: number) => `…and ${count} more ${what}.`;

async function pipelineSection(context: Context, pipeline: string, most: number) {
  const [{ state, news }, runs] = await Promise.all([
    lookAt(context, pipeline),
    perform(listPipelineRuns, { pipeline, limit: 1 }, context),
  ]);
  const heading = `# Current pipeline: ${pipelineHeading(context, state)}`;
  const rest = lines(
    describeReadiness(state.problems, most / 5),
    news,
    ...runs.items.map(
      ({ id, version, status, rows }) => `Last run: ${id} of v${version}, ${status}, ${rows.out} rows out.`,
    ),
  );
  const text = lines(heading, describeNodes(state, 600, most - heading.length - rest.length), rest);
  return { text, datasets: state.nodes.map(({ params }) => params.dataset) };
}

/** Every name that fits; fields for as many as fit; and sample rows with what room is left. */
async function datasetSection(context: Context, datasets: Catalog["datasets"], most: number): Promise<string> {
  const heading = `# Datasets\n${datasets.length > 0 ? DATA_NOTICE : "None yet: add_dataset makes one."}`;
  const share = (most - heading.length) / Math.min(datasets.length, SAMPLED_DATASETS + 2);
  const sampled = await Promise.all(
    datasets.slice(0, SAMPLED_DATASETS).map(async (dataset) => {
      const { items } = await perform(getDatasetRows, { name: dataset.name, limit: SAMPLE_ROWS }, context);
      const line = datasetLine(dataset, Math.floor(share * 0.6));
      const room = Math.min(SAMPLE_CHARS, Math.floor(share - line.length - 20));
      return lines(
        line,
        describeSample(
          dataset.fields,
          items.map(({ row }) => row),
          dataset.rows,
          room,
        ),
      );
    }),
  );
  const rest = datasets
    .slice(SAMPLED_DATASETS)
    .map((dataset) => (datasets.length > 15 ? dataset.name : datasetLine(dataset, 150)));
  return lines(heading, ...fitLines([...sampled, ...rest], most - heading.length - 80, more("datasets")));
}

/** Endpoints, datasets and one pipeline, by default the one last edited, in at most so many characters. */
export async function describeWorkspace(context: Context, chosen: string | undefined, most: number): Promise<string> {
  const [{ catalog }, { items: datasets }, { items: pipelines }] = await Promise.all([
    rulesOf(context),
    perform(listDatasets, {}, context),
    perform(listPipelines, {}, context),
  ]);
  const id = chosen ?? pipelines[0]?.id;
  const current = id === undefined ? undefined : await pipelineSection(context, id, most * 0.42);
  const endpoints = catalog.models.map(({ name, capabilities }) => `${name} (${capabilities.join(", ")})`);
  const others = pipelines
    .filter((each) => each.id !== id)
    .map((each) => `${JSON.stringify(clip(each.name, 60))} ${each.id}`);
  const sections = [
    lines(
      "# Model endpoints",
      ...fitLines(endpoints, 600, more("endpoints")),
      endpoints.length === 0 && "None: only a person can add one, under Models.",
    ),
    current?.text,
    others.length > 0 && lines("# Other pipelines", ...fitLines(others, 800, more("pipelines"))),
  ].filter(Boolean);
  const inUse = (name: string) => Number(current?.datasets.includes(name) ?? false);
  const ordered = datasets.toSorted((a, b) => inUse(b.name) - inUse(a.name) || b.updatedAt - a.updatedAt);
  const room = most - sections.join("\n\n").length - 2;
  return [await datasetSection(context, ordered, room), ...sections].join("\n\n");
}

export const getContext = tool({
  name: "get_context",
  title: "Read the workspace",
  description:
    "Call this first. Returns how to build a data pipeline here, every operator's signature, the datasets with fields and sample rows, the model endpoints, and the current pipeline.",
  effect: "read",
  input: z.object({ pipeline: z.string().optional().describe("By default the one last edited.") }),
  run: async ({ pipeline }, context) =>
    `${GUIDE}\n\n${await describeWorkspace(context, pipeline, CONTEXT_CHARS - GUIDE.length - 2)}`,
});
