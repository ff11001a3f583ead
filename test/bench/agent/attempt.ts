import { connectMcp } from "../../support/mcp.ts";
import { withoutSkills } from "./model.ts";
import { inputTokens } from "./tokens.ts";
import { setUp } from "./trial.ts";

/** One try of one task, in a workspace of its own, by an agent that reaches it only through MCP. */
export async function attempt(url, task, agent, { skills = true } = {}) {
  const trial = await setUp(url, task);
  const connected = await connectMcp(trial);
  try {
    const mcp = skills ? connected : await withoutSkills(connected);
    const { tools } = await mcp.client.listTools();
    const calls = [];
    const call = async (name, input) => {
      const result = await mcp.call(name, input).catch((error) => ({ text: error.message, isError: true }));
      calls.push({ name, input, ...result });
      return result;
    };
    const began = performance.now();
    const { reply, billed } = await agent(task, { tools, call, existing: trial.existing });
    const seconds = (performance.now() - began) / 1000;
    return {
      task: task.name,
      fault: await trial.judge(reply),
      calls,
      tokens: inputTokens(tools, task.request, calls),
      billed,
      seconds,
    };
  } finally {
    await Promise.all([connected.close(), trial.stop()]);
  }
}
