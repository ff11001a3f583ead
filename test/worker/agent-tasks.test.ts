import { expect, test } from "vitest";
import { attempt } from "../bench/agent/attempt.ts";
import { modelAgent, replayAgent } from "../bench/agent/model.ts";
import { tasks } from "../bench/agent/tasks/index.ts";
import { serverUrl } from "../support/client.ts";
import { startStandIn } from "../support/stand-in.ts";

// A scripted replay. It shows that each task can be met and that its checker works, not that any model meets it.

test.concurrent.for(tasks)("the known solution of $name passes its check", async (task) => {
  const { fault, calls } = await attempt(serverUrl(), task, replayAgent);
  expect(calls.filter(({ isError }) => isError).map(({ text }) => text)).toEqual([]);
  expect(fault).toBeUndefined();
});

test.for(tasks)("$name fails on an empty or an untouched output", (task) => {
  for (const rows of [[], ...Object.values(task.datasets)]) {
    expect(() => task.check({ outputs: { out: rows }, reply: "Done.", prompts: [] })).toThrow(expect.anything());
  }
});

test("a configured model is tried without skills, and its tokens are counted", async ({ onTestFinished }) => {
  const task = tasks.find(({ name }) => name === "ten-words");
  const replies = [
    { name: "get_context", input: {} },
    { name: "edit_pipeline", input: { name: "Long", mutations: task.solution } },
  ];
  const standIn = await startStandIn(({ index }) => (replies[index] ? { toolCalls: [replies[index]] } : "Done."));
  onTestFinished(standIn.stop);
  const { fault, calls, billed } = await attempt(serverUrl(), task, modelAgent(standIn.endpoint()), { skills: false });
  expect(fault).toBeUndefined();
  expect(calls[0].text).toContain("length_filter(");
  expect(calls[0].text).not.toMatch(/# Build a pipeline|# Skills/);
  expect(billed.input).toBeGreaterThan(0);
});
