import { and, desc, eq } from "drizzle-orm";
import type { WebhookSettings } from "../../actions/triggers/shapes.ts";
import { posts } from "../../storage/tables/pipeline/triggers.ts";
import type { PipelineHost } from "../pipeline.ts";
import { Hooks, type Hook } from "./hooks.ts";

export class Webhooks extends Hooks<WebhookSettings> {
  constructor(host: PipelineHost) {
    super(host, "webhook");
  }

  show(webhook: Hook<WebhookSettings>) {
    const { db, env } = this.host;
    const last = db
      .select({ at: posts.at, run: posts.run })
      .from(posts)
      .where(and(eq(posts.webhook, webhook.id), eq(posts.started, true)))
      .orderBy(desc(posts.at))
      .limit(1)
      .get();
    return { ...webhook, url: `${env.PUBLIC_ORIGIN}/api/webhooks/${webhook.id}`, last: last ?? null };
  }
}
