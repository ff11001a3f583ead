import { z } from "zod";
import { pipelineOf } from "../../objects/stubs.ts";
import { readCron } from "../../triggers/cron.ts";
import { action } from "../action.ts";
import { inPipeline } from "../pipelines/shapes.ts";
import { budgetFor } from "./budget.ts";
import { scheduleSettings, scheduleShape } from "./shapes.ts";

const inSchedule = inPipeline.extend({ schedule: z.string() });

const when = { cron: scheduleSettings.shape.cron, timeZone: scheduleSettings.shape.timeZone.default("UTC") };

const describe = ({ name, cron, timeZone, budget, enabled }: z.output<typeof scheduleShape>, pipeline: string) =>
  `the schedule "${name}" of ${pipeline}: ${enabled ? `${cron} in ${timeZone}` : "off"}, with a budget of $${budget}`;

export const explainSchedule = action({
  name: "explain_schedule",
  summary: "Puts a cron pattern into words, and gives the next five times that it is due",
  route: "GET W/schedule-times",
  access: "viewer",
  input: z.object(when),
  output: z.object({ description: z.string(), times: z.array(z.number()) }),
  async run(schedule, { env }) {
    const { description, times } = readCron(schedule, env);
    return { description, times: times(5) };
  },
});

export const createSchedule = action({
  name: "create_schedule",
  summary: "Runs the published version at set times. Publishes the draft if nothing is published",
  route: "POST W/pipelines/:pipeline/schedules",
  access: "editor",
  input: inPipeline.extend({ ...scheduleSettings.partial().shape, ...when }),
  output: scheduleShape,
  audit: ({ pipeline }, schedule) => `Made ${describe(schedule, pipeline)}`,
  async run({ pipeline, ...given }, { env, workspace, caller }) {
    const { triggers, schedules } = pipelineOf(env, workspace, pipeline);
    const settings = { name: "Schedule", refresh: false, ...given, budget: budgetFor(caller, given.budget) };
    readCron(settings, env);
    await triggers.ensurePublished(caller.name);
    return schedules.add(settings, caller.name);
  },
});

export const updateSchedule = action({
  name: "update_schedule",
  summary: "Changes a schedule, or turns it on or off",
  route: "PATCH W/pipelines/:pipeline/schedules/:schedule",
  access: "editor",
  input: inSchedule.extend(scheduleSettings.extend({ enabled: z.boolean() }).partial().shape),
  output: scheduleShape,
  audit: ({ pipeline }, schedule) => `Changed ${describe(schedule, pipeline)}`,
  async run({ pipeline, schedule, ...changes }, { env, workspace, caller }) {
    const { schedules } = pipelineOf(env, workspace, pipeline);
    const { enabled, budget } = { ...(await schedules.get(schedule)), ...changes };
    if (enabled || changes.budget) budgetFor(caller, budget);
    return schedules.update(schedule, changes);
  },
});

export const deleteSchedule = action({
  name: "delete_schedule",
  summary: "Deletes a schedule",
  route: "DELETE W/pipelines/:pipeline/schedules/:schedule",
  access: "editor",
  input: inSchedule,
  output: scheduleShape,
  audit: ({ pipeline }, schedule) => `Deleted ${describe(schedule, pipeline)}`,
  run: ({ pipeline, schedule }, { env, workspace }) => pipelineOf(env, workspace, pipeline).schedules.remove(schedule),
});
