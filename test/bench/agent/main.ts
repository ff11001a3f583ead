import { Command, Option } from "commander";
import { startServer } from "../../support/server.ts";
import { attempt } from "./attempt.ts";
import { modelAgent, replayAgent } from "./model.ts";
import { serveOutside } from "./outside.ts";
import { printSummary, printTrial } from "./report.ts";
import { tasks } from "./tasks/index.ts";

const program = new Command("npm run bench:agent --")
  .description(
    "Has an agent build pipelines through MCP, and checks their rows. With no agent named, replays known solutions.",
  )
  .addOption(new Option("--task <names...>", "by default all").choices(tasks.map(({ name }) => name)))
  .option("--model <name>", "the model that acts as the agent")
  .addOption(new Option("--provider <name>").choices(["anthropic", "openai-compatible"]).default("anthropic"))
  .option("--base-url <url>", "the provider's address", "https://api.anthropic.com")
  .option("--key-env <name>", "the environment variable that holds its key", "ANTHROPIC_API_KEY")
  .option("--tries <number>", "for each task", Number, 1)
  .addOption(new Option("--skills <which>").choices(["with", "without", "both"]).default("both"))
  .option("--outside", "sets the tasks up for an MCP client of your own, then checks what it built")
  .option("--verbose", "prints each call and its result")
  .parse();

const options = program.opts();
const chosen = tasks.filter(({ name }) => options.task?.includes(name) ?? true);
const server = await startServer({ env: { SLUICE_SKIP_WEB: "1" } });

async function tryAll(agent, settings) {
  const trials = [];
  for (const task of chosen) {
    for (let n = 0; n < options.tries; n++) {
      trials.push(await attempt(server.url, task, agent, settings));
      printTrial(trials.at(-1), options);
    }
  }
  return trials;
}

let trials = [];
if (options.outside) {
  trials = await serveOutside(server.url, chosen, options);
} else if (options.model) {
  const { provider, baseUrl, model, keyEnv } = options;
  const agent = modelAgent({ provider, baseUrl, model, apiKey: process.env[keyEnv] });
  for (const skills of options.skills === "both" ? ["with", "without"] : [options.skills]) {
    const made = await tryAll(agent, { skills: skills === "with" });
    printSummary(`${model}, ${skills} skills`, made);
    trials.push(...made);
  }
} else {
  trials = await tryAll(replayAgent);
  const sound = trials.filter(({ fault }) => !fault).length;
  console.log(
    `\nA scripted replay, which tests the plumbing and is no pass rate: ${sound} of ${trials.length} solutions check.`,
  );
}
await server.stop();
process.exit(trials.some(({ fault }) => fault) ? 1 : 0);
