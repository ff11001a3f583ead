import { z } from "zod";
import { itemShape, runShape, statusShape } from "../runs/shapes.ts";
import { nameShape } from "../shapes.ts";
import { titleShape } from "../workspaces/shapes.ts";

export const publishedShape = z.object({ version: z.int(), at: z.number(), by: z.string() });

const budget = z
  .number()
  .nonnegative()
  .describe("Dollars for each run. By default 5, or a key's ceiling if that is less");

const record = { id: z.string(), enabled: z.boolean(), createdBy: z.string(), createdAt: z.number() };

const hook = {
  ...record,
  suspended: z.boolean().describe("Whoever held its secret has lost access. It works again once the secret is rotated"),
};

export const withSecret = { secret: z.string().describe("Shown only this once") };

export const rotation = {
  graceHours: z.number().min(0).max(168).default(24).describe("How long the old secret stays valid beside the new one"),
};

export const webhookSettings = z.object({
  name: titleShape,
  dataset: nameShape.nullable().describe("The dataset that posted rows stand in for, in that run only"),
  bearer: z.boolean().describe("Also accepts the secret as `Authorization: Bearer`, for senders that cannot sign"),
  refresh: z.boolean().describe("Fetches the pipeline's URL datasets anew before each run"),
  budget,
  perMinute: z.int().min(1).max(6000).describe("The most runs that it starts in a minute"),
});

export const webhookShape = webhookSettings.extend({
  ...hook,
  url: z.string(),
  last: z.object({ at: z.number(), run: z.string() }).nullable(),
});

export const scheduleSettings = z.object({
  name: titleShape,
  cron: z.string().trim().max(200).describe("Minute, hour, day of month, month and day of week: `0 3 * * MON-FRI`"),
  timeZone: z.string().max(100).describe("An IANA name, such as `Europe/Paris`"),
  refresh: webhookSettings.shape.refresh,
  budget,
});

export const scheduleShape = scheduleSettings.extend({
  ...record,
  description: z.string().describe("The pattern in words"),
  nextAt: z.number().nullable(),
  last: z
    .object({ at: z.number(), run: z.string().optional(), error: z.string().optional().describe("Why no run started") })
    .nullable(),
});

export const stoppedShape = statusShape.exclude(["queued", "running"]);

export const noticeSettings = z.object({
  url: z.string().trim().max(2000),
  on: z.array(stoppedShape).min(1).describe("The statuses to tell of"),
});

export const noticeShape = noticeSettings.extend(hook);

export const deliveryShape = z.object({
  id: z.string().describe("Sent as `webhook-id`"),
  notice: z.string(),
  type: z.string().describe("`run.` and a status, `schedule.failed` or `test`"),
  run: z.string().nullable(),
  state: z.enum(["pending", "delivered", "failed"]),
  attempts: z.array(z.object({ at: z.number(), status: z.number().optional(), error: z.string().optional() })),
  createdAt: z.number(),
  nextAt: z.number().nullable(),
});

export const triggersShape = z.object({
  draft: z.int().describe("The version being edited"),
  published: publishedShape.nullable().describe("The version that triggers run"),
  changed: z.boolean().describe("The draft differs from the published version in more than layout"),
  datasets: z.array(z.string()).describe("Those that the published version reads, or else the draft"),
  webhooks: z.array(webhookShape),
  schedules: z.array(scheduleShape),
  notices: z.array(noticeShape),
});

export const postedShape = z.object({
  id: z.string().describe("The run's id"),
  ...runShape.pick({ status: true, reason: true, rows: true, usage: true }).partial().shape,
  outputs: z
    .record(z.string(), z.array(itemShape.shape.row))
    .optional()
    .describe("Rows by output node, if small enough"),
  failed: z.array(itemShape.omit({ id: true }).extend({ node: z.string() })).optional(),
  downloads: z.record(z.string(), z.string()).optional().describe("Expiring links, by output node"),
});

export type Published = z.output<typeof publishedShape>;
export type WebhookSettings = z.output<typeof webhookSettings>;
export type ScheduleSettings = z.output<typeof scheduleSettings>;
export type NoticeSettings = z.output<typeof noticeSettings>;
