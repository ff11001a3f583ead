import assert from "node:assert/strict";
import { signUp } from "../../support/client.ts";
import { startStandIn } from "../../support/stand-in.ts";
import { oracle } from "./oracle.ts";

async function prepare(owner, { datasets, existing }) {
  for (const [name, rows] of Object.entries(datasets)) await owner.upload(name, rows);
  if (!existing) return undefined;
  const { id } = await owner.call("POST W/pipelines", { name: existing.name, mutations: existing.mutations });
  if (existing.byHand) await owner.call(`POST W/pipelines/${id}/mutations`, { mutations: existing.byHand });
  for (const [name, rows] of Object.entries(existing.replaced ?? {})) await owner.upload(name, rows);
  return id;
}

/** Runs a pipeline afresh, whatever the agent ran, and gives the rows of each output. */
async function outputsOf(owner, standIn, pipeline) {
  standIn.calls.length = 0;
  await owner.call("DELETE W/models/main/cache");
  const run = await owner.run(pipeline);
  assert.equal(run.status, "succeeded", `The run ended ${run.status}. ${run.reason?.message ?? ""}`);
  return Object.fromEntries(await Promise.all(run.outputs.map(async (node) => [node, await owner.rows(run.id, node)])));
}

/** A new workspace that holds one task's data, with a key for the agent. `judge` gives the fault, or nothing for a pass. */
export async function setUp(url, task) {
  const standIn = await startStandIn(oracle(task.truths));
  const owner = await signUp({ url });
  await owner.call("PUT W/models/main", standIn.endpoint());
  const existing = await prepare(owner, task);
  const listed = async () => (await owner.call("GET W/pipelines")).items.map(({ id }) => id);
  const before = await listed();
  const { key } = await owner.withKey();

  async function judge(reply) {
    try {
      const pipeline = existing ?? (await listed()).find((id) => !before.includes(id));
      assert.ok(pipeline || task.impossible, "No pipeline was made.");
      const unfinished =
        task.impossible && (!pipeline || (await owner.call(`GET W/pipelines/${pipeline}`)).problems.length > 0);
      const outputs = unfinished ? {} : await outputsOf(owner, standIn, pipeline);
      task.check({ outputs, reply, prompts: standIn.calls.map(({ prompt }) => prompt) });
      return undefined;
    } catch (error) {
      return error.message;
    }
  }
  return { url, key, existing, judge, stop: () => standIn.stop() };
}
