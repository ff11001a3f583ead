import { runsHolding } from "../../runs/locate.ts";
import { action } from "../action.ts";
import { done } from "../shapes.ts";
import { allowedBudget, budgetShape, inRun } from "./inputs.ts";
import { runShape } from "./shapes.ts";

const onRun = { access: "editor", input: inRun, output: runShape, audit: ({ run }: { run: string }) => run } as const;

export const pauseRun = action({
  ...onRun,
  name: "pause_run",
  summary: "Stops a run where it is. Calls under way finish, and are not paid for again.",
  route: "POST W/runs/:run/pause",
  run: async ({ run }, { env, workspace, caller }) => (await runsHolding(env, workspace, run)).pause(run, caller.name),
});

export const resumeRun = action({
  ...onRun,
  name: "resume_run",
  summary: "Lets a paused run go on. With `budget`, also changes the budget of a paused or running one.",
  route: "POST W/runs/:run/resume",
  input: inRun.extend({ budget: budgetShape.optional().describe("Dollars, for the whole run.") }),
  async run({ run, budget }, { env, workspace, caller }) {
    const runs = await runsHolding(env, workspace, run);
    return runs.resume(run, budget === undefined ? undefined : allowedBudget(caller, budget));
  },
});

export const cancelRun = action({
  ...onRun,
  name: "cancel_run",
  summary: "Ends a run for good. The rows that it finished can still be downloaded.",
  route: "POST W/runs/:run/cancel",
  run: async ({ run }, { env, workspace }) => (await runsHolding(env, workspace, run)).cancel(run),
});

export const deleteRun = action({
  ...onRun,
  name: "delete_run",
  summary: "Deletes a run with all that it stores, cancelling it if need be.",
  route: "DELETE W/runs/:run",
  output: done,
  async run({ run }, { env, workspace }) {
    await (await runsHolding(env, workspace, run)).remove(run);
    return { ok: true as const };
  },
});
