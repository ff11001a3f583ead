import { misfit } from "../fields/misfit.ts";
import type { Params, Pipeline } from "../pipeline/document.ts";
import { fail, Fatal, type Logic } from "../pipeline/logic.ts";
import { inputsOf, type Files, type Operator, type Registry } from "../pipeline/operator.ts";
import { parseParams } from "../pipeline/parameters.ts";
import type { Checked, NodeSchemas } from "../pipeline/protocol.ts";
import type { Manifest } from "../storage/manifest.ts";
import { nodeIn, planStages, wire, type Job, type Traits } from "./plan.ts";

/** A `Fatal`, with the node that it is about. */
export class NodeFailure extends Error {
  readonly node: string;

  constructor(node: string, message: string) {
    super(message);
    this.node = node;
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Lays a `Fatal` at a node's door. Any other error is left as it is. */
export const blame = (node: string, error: unknown): unknown =>
  error instanceof Fatal ? new NodeFailure(node, error.message) : error;

export interface Workshop {
  operators: Registry;
  files: Files;
}

type Setting = { params: Params; schemas: NodeSchemas };

async function makeLogic(node: string, op: Operator, { params, schemas }: Setting, sample: boolean, files: Files) {
  const inputAt = (port = "") => schemas.inputs[port] ?? [];
  try {
    return await op.logic(parseParams(op, params), { node, sample, files, input: inputAt(inputsOf(op)[0]), inputAt });
  } catch (error) {
    throw new NodeFailure(node, messageOf(error));
  }
}

export const settingOf = (job: Job, node: string): Setting => job.settings.find(([id]) => id === node)![1];

export const manifestOf = (job: Pick<Job, "datasets">, name?: string): Manifest | undefined =>
  job.datasets.find(([each]) => each === name)?.[1];

/** Rows that were posted rather than imported are checked at their dataset node, where each fails alone. */
function checking(logic: Logic, job: Pick<Job, "datasets">): Logic {
  const manifest = logic.kind === "dataset" ? manifestOf(job, logic.name) : undefined;
  if (!manifest?.checked) return logic;
  return {
    kind: "rule",
    row(row) {
      const reason = misfit(row, manifest.fields);
      return reason === undefined ? row : fail(reason);
    },
  };
}

export async function logicOf(job: Job, node: string, { operators, files }: Workshop): Promise<Logic> {
  const op = operators.get(nodeIn(job, node).op)!;
  return checking(await makeLogic(node, op, settingOf(job, node), job.sample, files), job);
}

const traitsOf = (logic: Logic, job: Pick<Job, "datasets">): Traits => ({
  kind: checking(logic, job).kind,
  dataset: logic.kind === "dataset" ? logic.name : undefined,
  maxRows: "maxRows" in logic ? logic.maxRows : undefined,
  sidePort: logic.kind === "lookup" ? logic.port : undefined,
  atOnce: logic.kind === "task" ? logic.atOnce : undefined,
  needsTotal: logic.kind === "distinct" && logic.total !== undefined,
});

/** Plans a pipeline that has no problems. A preview (`sample`) keeps the rows of every node. */
export async function makeJob(
  pipeline: Pipeline,
  checked: Checked,
  options: Pick<Job, "datasets" | "limit" | "sample">,
  { operators, files }: Workshop,
): Promise<Job> {
  const settings: Job["settings"] = [];
  const traits = new Map<string, Traits>();
  for (const { id, op, params } of pipeline.nodes) {
    const setting = { params, schemas: checked.schemas[id]! };
    settings.push([id, setting]);
    traits.set(id, traitsOf(await makeLogic(id, operators.get(op)!, setting, options.sample, files), options));
  }
  return { ...planStages(wire(pipeline, operators, checked, traits), options.sample), settings, ...options };
}
