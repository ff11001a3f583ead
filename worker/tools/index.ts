import { z } from "zod";
import { atLeast, type Caller } from "../auth/caller.ts";
import { isObject } from "../fields/values.ts";
import type { Tool } from "../models/contract.ts";
import { parseInput, parseJsonInput } from "../pipeline/input.ts";
import { Refusal } from "../pipeline/refusal.ts";
import { logError } from "../storage/log.ts";
import { addDataset } from "./add-dataset.ts";
import { editPipeline } from "./edit-pipeline.ts";
import { getContext } from "./get-context.ts";
import { getPipeline } from "./get-pipeline.ts";
import { getReference } from "./get-reference.ts";
import { getRows, traceRow } from "./get-rows.ts";
import { previewPipeline } from "./preview-pipeline.ts";
import { controlRun, getRun, runPipeline } from "./runs.ts";
import { describeRefusal } from "./text/pipeline.ts";
import type { AgentTool, ToolContext } from "./tool.ts";

export const tools: AgentTool[] = [
  getContext,
  editPipeline,
  previewPipeline,
  runPipeline,
  getRun,
  controlRun,
  getRows,
  traceRow,
  getPipeline,
  getReference,
  addDataset,
];

export const toolsFor = ({ role }: Caller): AgentTool[] =>
  tools.filter(({ effect }) => effect === "read" || atLeast(role, "editor"));

/** A tool as a model is told of it. Bounds are left to the checks, since every token here is read on every turn. */
export function definitionOf({ name, description, input }: Pick<AgentTool, "name" | "description" | "input">): Tool {
  const { $schema: _, ...inputSchema } = z.toJSONSchema(input, {
    io: "input",
    unrepresentable: "any",
    override({ jsonSchema }) {
      for (const bound of ["minimum", "maximum", "exclusiveMinimum", "minItems", "maxItems"]) delete jsonSchema[bound];
    },
  });
  return { name, description, inputSchema };
}

/** Some clients send a list, number or flag as JSON text (E3), and some send null for what they leave out. */
function decode({ input }: AgentTool, given: unknown): unknown {
  const args = typeof given === "string" ? parseJsonInput(given) : (given ?? {});
  if (!isObject(args)) return args;
  const entries = Object.entries(args).flatMap(([name, value]) => {
    const shape = Object.hasOwn(input.shape, name) ? (input.shape[name] as z.ZodType) : undefined;
    const encoded = typeof value === "string" && /^\s*([[{\d]|true$|false$)/.test(value);
    return value === null
      ? []
      : [[name, encoded && shape?.safeParse(value).success === false ? parseJsonInput(value) : value]];
  });
  return Object.fromEntries(entries);
}

export interface ToolResult {
  text: string;
  isError: boolean;
}

/** Never throws: the model is told what went wrong. `fixed` arguments are the caller's, and override the model's. */
export async function callTool(tool: AgentTool, args: unknown, context: ToolContext, fixed = {}): Promise<ToolResult> {
  try {
    const input = parseInput(tool.input.strict(), decode(tool, args));
    return { text: await tool.run({ ...input, ...fixed }, context), isError: false };
  } catch (error) {
    if (error instanceof Refusal) return { text: describeRefusal(error), isError: true };
    logError("tool_failed", error, { tool: tool.name, workspace: context.workspace });
    return { text: "Something went wrong on our side. Look at the pipeline, then try again.", isError: true };
  }
}
