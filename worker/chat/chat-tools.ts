import { z } from "zod";
import { isObject } from "../fields/values.ts";
import type { ToolCall } from "../models/contract.ts";
import { callTool, definitionOf, tools, type ToolResult } from "../tools/index.ts";
import { clip } from "../tools/text/data.ts";
import type { ToolContext } from "../tools/tool.ts";

/** The context comes with each message, and what could spend or discard without asking is left to the person. */
const offered = tools.filter(({ name }) => name !== "get_context" && name !== "control_run");

const withoutPipeline = ({ shape: { pipeline: _, ...rest } }: z.ZodObject) => z.object(rest);

export const chatDefinitions = offered.map((tool) => definitionOf({ ...tool, input: withoutPipeline(tool.input) }));

export function callChatTool({ name, input }: ToolCall, pipeline: string, context: ToolContext): Promise<ToolResult> {
  const tool = offered.find((each) => each.name === name);
  if (!tool) return Promise.resolve({ text: `There is no tool ${JSON.stringify(name)}.`, isError: true });
  const loosened = { ...tool, input: tool.input.extend({ pipeline: z.unknown().optional() }) };
  return callTool(loosened, input, context, { pipeline });
}

const VERBS: Record<string, string> = {
  add_node: "Add",
  set_params: "Change",
  remove_node: "Remove",
  rename_node: "Rename",
};

/** The heading of a call's card: "Add tidy, out; change good". */
export function titleOf({ name, input }: ToolCall): string {
  const title = offered.find((each) => each.name === name)?.title ?? clip(name, 60);
  const { mutations, names } = isObject(input) ? input : { mutations: null, names: null };
  if (Array.isArray(names)) return clip(`${title}: ${names.join(", ")}`, 160);
  const byType = Map.groupBy((Array.isArray(mutations) ? mutations : []).filter(isObject), ({ type }) => type);
  const parts = Object.entries(VERBS).flatMap(([type, verb]) => {
    const ids = new Set(byType.get(type)?.map(({ id }) => id));
    return ids.size > 0 ? `${verb} ${[...ids].join(", ")}` : [];
  });
  return clip(parts.join(" · "), 160) || title;
}
