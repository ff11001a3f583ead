import { z } from "zod";
import { pipelineOf } from "../../objects/stubs.ts";
import { checkUrl } from "../../storage/datasets/redirects.ts";
import { action } from "../action.ts";
import { inPipeline } from "../pipelines/shapes.ts";
import { listOf } from "../shapes.ts";
import { deliveryShape, noticeSettings, noticeShape, rotation, stoppedShape, withSecret } from "./shapes.ts";

const inNotice = inPipeline.extend({ notice: z.string() });

const describe = ({ url }: { url: string }, pipeline: string) => `the notice of ${pipeline} to ${new URL(url).host}`;

export const createNotice = action({
  name: "create_notice",
  summary: "Has a signed message posted to a URL whenever a run of the pipeline ends or pauses",
  route: "POST W/pipelines/:pipeline/notices",
  access: "editor",
  input: inPipeline.extend({
    url: noticeSettings.shape.url,
    on: noticeSettings.shape.on.default(stoppedShape.options),
  }),
  output: noticeShape.extend(withSecret),
  audit: ({ pipeline }, notice) => `Made ${describe(notice, pipeline)}`,
  async run({ pipeline, ...settings }, { env, workspace, caller }) {
    checkUrl(settings.url, Boolean(env.LOCAL));
    return pipelineOf(env, workspace, pipeline).notices.add(settings, caller);
  },
});

export const updateNotice = action({
  name: "update_notice",
  summary: "Changes which statuses a notice tells of, or turns it on or off. For another URL, make another notice",
  route: "PATCH W/pipelines/:pipeline/notices/:notice",
  access: "editor",
  input: inNotice.extend({ on: noticeSettings.shape.on.optional(), enabled: z.boolean().optional() }),
  output: noticeShape,
  audit: ({ pipeline }, notice) =>
    `Changed ${describe(notice, pipeline)}: ${notice.enabled ? notice.on.join(", ") : "off"}`,
  run: ({ pipeline, notice, ...changes }, { env, workspace }) =>
    pipelineOf(env, workspace, pipeline).notices.update(notice, changes),
});

export const rotateNotice = action({
  name: "rotate_notice_secret",
  summary: "Gives a notice a new secret. Messages carry both signatures while the old one is valid",
  route: "POST W/pipelines/:pipeline/notices/:notice/rotate",
  access: "editor",
  input: inNotice.extend(rotation),
  output: noticeShape.extend(withSecret),
  audit: ({ pipeline }, notice) => `Rotated the secret of ${describe(notice, pipeline)}`,
  run: ({ pipeline, notice, graceHours }, { env, workspace, caller }) =>
    pipelineOf(env, workspace, pipeline).notices.rotate(notice, graceHours, caller),
});

export const deleteNotice = action({
  name: "delete_notice",
  summary: "Deletes a notice with its deliveries, and ends the links that it was sent",
  route: "DELETE W/pipelines/:pipeline/notices/:notice",
  access: "editor",
  input: inNotice,
  output: noticeShape,
  audit: ({ pipeline }, notice) => `Deleted ${describe(notice, pipeline)}`,
  run: ({ pipeline, notice }, { env, workspace }) => pipelineOf(env, workspace, pipeline).notices.remove(notice),
});

export const testNotice = action({
  name: "test_notice",
  summary: "Sends a message of type `test` now, and says how it went",
  route: "POST W/pipelines/:pipeline/notices/:notice/test",
  access: "editor",
  input: inNotice,
  output: deliveryShape,
  run: ({ pipeline, notice }, { env, workspace }) => pipelineOf(env, workspace, pipeline).deliveries.test(notice),
});

export const listDeliveries = action({
  name: "list_deliveries",
  summary: "Lists the messages of a pipeline's notices with each attempt, newest first",
  route: "GET W/pipelines/:pipeline/deliveries",
  access: "viewer",
  input: inPipeline.extend({ notice: z.string().optional(), limit: z.int().min(1).max(1000).default(50) }),
  output: listOf(deliveryShape),
  run: async ({ pipeline, ...page }, { env, workspace }) => ({
    items: await pipelineOf(env, workspace, pipeline).deliveries.list(page),
  }),
});

export const resendDelivery = action({
  name: "resend_delivery",
  summary: "Sends a message again now, under the same id and with fresh links",
  route: "POST W/pipelines/:pipeline/deliveries/:delivery/resend",
  access: "editor",
  input: inPipeline.extend({ delivery: z.string() }),
  output: deliveryShape,
  run: ({ pipeline, delivery }, { env, workspace }) => pipelineOf(env, workspace, pipeline).deliveries.resend(delivery),
});
