import { z } from "zod";
import type { Context } from "../actions/action.ts";
import type { Approval } from "../pipeline/turn.ts";

/** How a tool reaches the chat turn that it serves. */
export interface ChatHooks {
  signal: AbortSignal;
  committed(version: number): Promise<void>;
  askToRun(approval: Approval): Promise<void>;
}

export interface ToolContext extends Context {
  chat?: ChatHooks;
}

/** What an agent can do, over MCP and in the chat alike. It calls actions, and puts their results in bounded words. */
export interface AgentTool<Input extends z.ZodObject = z.ZodObject> {
  name: string;
  title: string;
  description: string;
  /** `read` is open to viewers. `replace` may discard something that cannot be restored. */
  effect: "read" | "write" | "replace";
  input: Input;
  run(input: z.output<Input>, context: ToolContext): Promise<string>;
}

export const tool = <Input extends z.ZodObject>(declaration: AgentTool<Input>): AgentTool => declaration;

export const pipelineId = z.string().describe("A pipeline's id.");

export const pageUrl = ({ origin, workspace }: Context, path: string): string => `${origin}/w/${workspace}/${path}`;
