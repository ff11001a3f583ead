import { z } from "zod";
import { suggest } from "../../fields/suggest.ts";
import { pipelineOf } from "../../objects/stubs.ts";
import { Refusal } from "../../pipeline/refusal.ts";
import { action, type Context } from "../action.ts";
import { inPipeline } from "../pipelines/shapes.ts";
import { budgetFor } from "./budget.ts";
import { rotation, webhookSettings, webhookShape, withSecret } from "./shapes.ts";

const inWebhook = inPipeline.extend({ webhook: z.string() });

async function assertRead({ env, workspace }: Context, pipeline: string, dataset?: string | null): Promise<void> {
  if (!dataset) return;
  const { datasets, published } = await pipelineOf(env, workspace, pipeline).triggers.overview();
  if (datasets.includes(dataset)) return;
  const message = `The ${published ? "published version" : "pipeline"} reads no dataset \`${dataset}\`. ${suggest(dataset, datasets).hint}`;
  throw new Refusal(422, "dataset_not_read", message);
}

export const createWebhook = action({
  name: "create_webhook",
  summary: "Makes a URL that starts a run of the published version. Publishes the draft if nothing is published",
  route: "POST W/pipelines/:pipeline/webhooks",
  access: "editor",
  input: inPipeline.extend(webhookSettings.partial().shape),
  output: webhookShape.extend(withSecret),
  audit: ({ pipeline }, { name, budget }) => `Made the webhook "${name}" of ${pipeline}, with a budget of $${budget}`,
  async run({ pipeline, ...given }, context) {
    const { env, workspace, caller } = context;
    const { triggers, webhooks } = pipelineOf(env, workspace, pipeline);
    const defaults = { name: "Webhook", dataset: null, bearer: false, refresh: false, perMinute: 600 };
    const settings = { ...defaults, ...given, budget: budgetFor(caller, given.budget) };
    await assertRead(context, pipeline, settings.dataset);
    await triggers.ensurePublished(caller.name);
    const webhook = await webhooks.add(settings, caller);
    return { ...(await webhooks.show(webhook)), secret: webhook.secret };
  },
});

export const updateWebhook = action({
  name: "update_webhook",
  summary: "Changes a webhook's settings, or turns it on or off",
  route: "PATCH W/pipelines/:pipeline/webhooks/:webhook",
  access: "editor",
  input: inWebhook.extend(webhookSettings.extend({ enabled: z.boolean() }).partial().shape),
  output: webhookShape,
  audit: ({ pipeline }, { name, enabled, budget }) =>
    `Changed the webhook "${name}" of ${pipeline}: ${enabled ? "on" : "off"}, with a budget of $${budget}`,
  async run({ pipeline, webhook, ...changes }, context) {
    const { webhooks } = pipelineOf(context.env, context.workspace, pipeline);
    const { enabled, budget, dataset } = { ...(await webhooks.get(webhook)), ...changes };
    if (enabled || changes.budget) budgetFor(context.caller, budget);
    if (enabled) await assertRead(context, pipeline, dataset);
    return webhooks.show(await webhooks.update(webhook, changes));
  },
});

export const rotateWebhook = action({
  name: "rotate_webhook_secret",
  summary: "Gives a webhook a new secret",
  route: "POST W/pipelines/:pipeline/webhooks/:webhook/rotate",
  access: "editor",
  input: inWebhook.extend(rotation),
  output: webhookShape.extend(withSecret),
  audit: ({ pipeline }, { name }) => `Rotated the secret of the webhook "${name}" of ${pipeline}`,
  async run({ pipeline, webhook, graceHours }, { env, workspace, caller }) {
    const { webhooks } = pipelineOf(env, workspace, pipeline);
    budgetFor(caller, (await webhooks.get(webhook)).budget);
    const rotated = await webhooks.rotate(webhook, graceHours, caller);
    return { ...(await webhooks.show(rotated)), secret: rotated.secret };
  },
});

export const deleteWebhook = action({
  name: "delete_webhook",
  summary: "Deletes a webhook",
  route: "DELETE W/pipelines/:pipeline/webhooks/:webhook",
  access: "editor",
  input: inWebhook,
  output: webhookShape.pick({ name: true }),
  audit: ({ pipeline }, { name }) => `Deleted the webhook "${name}" of ${pipeline}`,
  run: async ({ pipeline, webhook }, { env, workspace }) => ({
    name: (await pipelineOf(env, workspace, pipeline).webhooks.remove(webhook)).name,
  }),
});
