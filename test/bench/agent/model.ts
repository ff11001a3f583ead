import { readFileSync } from "node:fs";
import { converseWith } from "../../../worker/models/converse.ts";

const MOST_TURNS = 20;
const SYSTEM = "You build data pipelines for the user with these tools. Finish the job, then say briefly what you did.";

const skillsFolder = new URL("../../../skills/", import.meta.url);
const blueprint = readFileSync(new URL("blueprint/SKILL.md", skillsFolder), "utf8")
  .split("---\n")
  .slice(2)
  .join("---\n")
  .trim();

/** The same tools with no guidance: the blueprint is cut from the context, and only operators have a reference. */
export async function withoutSkills(mcp) {
  const hidden = (await mcp.client.listPrompts()).prompts.map(({ name }) => name);
  return {
    ...mcp,
    async call(name, input) {
      if (name === "get_reference" && hidden.some((skill) => JSON.stringify(input).includes(`"${skill}"`))) {
        return { text: "Only operators have a reference.", isError: true };
      }
      const result = await mcp.call(name, input);
      return { ...result, text: result.text.replace(blueprint, "").replace(/^# Skills\n[^#]*/m, "") };
    },
  };
}

/** An agent that is a configured model, given only the request and the tools. */
export const modelAgent =
  (connection) =>
  async (task, { tools, call }) => {
    const messages = [{ role: "user", text: task.request }];
    const billed = { input: 0, cost: 0 };
    for (let turn = 0; turn < MOST_TURNS; turn++) {
      const { message, usage, cost } = await converseWith(connection, { system: SYSTEM, messages, tools });
      billed.input += usage.input + usage.cacheRead + usage.cacheWrite;
      billed.cost = cost === null ? null : billed.cost + cost;
      if (message.toolCalls.length === 0) return { reply: message.text, billed };
      const results = [];
      for (const { id, name, input } of message.toolCalls) results.push({ id, ...(await call(name, input)) });
      messages.push(message, { role: "tool", results });
    }
    return { reply: "", billed };
  };

/** Sends each task's known solution. It tests the plumbing and the checkers, and says nothing of any model. */
export async function replayAgent(task, { call, existing }) {
  await call("get_context", {});
  const target = existing ? { pipeline: existing } : { name: task.name };
  if (task.solution.length > 0) await call("edit_pipeline", { ...target, mutations: task.solution, run: true });
  return { reply: task.answer ?? "Done." };
}
