import { and, count, desc, eq, gt, lt } from "drizzle-orm";
import type { WebhookSettings } from "../../actions/triggers/shapes.ts";
import type { Row } from "../../fields/values.ts";
import { operators } from "../../operators/index.ts";
import { Refusal } from "../../pipeline/refusal.ts";
import { validate } from "../../pipeline/validate.ts";
import { Bucket } from "../../storage/bucket.ts";
import type { Incoming } from "../../storage/datasets/ingest.ts";
import { writeRows } from "../../storage/datasets/store.ts";
import { newId } from "../../storage/ids.ts";
import type { Manifest } from "../../storage/manifest.ts";
import { textOf } from "../../storage/request-body.ts";
import { posts } from "../../storage/tables/pipeline/triggers.ts";
import { rowsOfFile, type PostedFile } from "../../triggers/posted-file.ts";
import { fieldsFor, rowsIn } from "../../triggers/posted-rows.ts";
import type { PipelineHost } from "../pipeline.ts";
import { workspaceOf } from "../stubs.ts";
import { Hooks, type Hook } from "./hooks.ts";
import type { PublishedPipeline } from "./triggers.ts";

/** Longer than senders go on retrying. */
const IDS_KEPT_MS = 30 * 86_400_000;

/** The URLs that start a run, and the run that each post was given. */
export class Webhooks extends Hooks<WebhookSettings> {
  /** Runs that are being started, for a repeat of their post to wait on. */
  readonly #starting = new Map<string, Promise<void>>();

  constructor(host: PipelineHost) {
    super(host, "webhook");
  }

  show(webhook: Hook<WebhookSettings>) {
    const { db, env } = this.host;
    const started = and(eq(posts.webhook, webhook.id), eq(posts.started, true));
    const last = db
      .select({ at: posts.at, run: posts.run })
      .from(posts)
      .where(started)
      .orderBy(desc(posts.at))
      .limit(1)
      .get();
    return { ...webhook, url: `${env.PUBLIC_ORIGIN}/api/webhooks/${webhook.id}`, last: last ?? null };
  }

  /** What a post is verified against. */
  async proofs(id: string): Promise<{ secrets: string[]; bearer: boolean }> {
    return { secrets: await this.secrets(id), bearer: this.get(id).bearer };
  }

  /** Takes a verified post, whose body is JSON or else that `file`, and gives the id of its run. A repeated post gets the same one. */
  async receive(id: string, post: string, body: Uint8Array, file?: Incoming): Promise<string> {
    const { db } = this.host;
    const webhook = this.get(id);
    const isPost = and(eq(posts.webhook, id), eq(posts.id, post));
    const { run = newId("run"), started } = db.select().from(posts).where(isPost).get() ?? {};
    if (started) return run;
    let starting = this.#starting.get(run);
    if (!starting) {
      this.#admit(webhook, { webhook: id, id: post, run, started: false, at: Date.now() });
      starting = this.#start(webhook, run, body, file).finally(() => this.#starting.delete(run));
      this.#starting.set(run, starting);
    }
    await starting;
    db.update(posts).set({ started: true }).where(isPost).run();
    return run;
  }

  #admit({ id, enabled, perMinute }: Hook<WebhookSettings>, post: typeof posts.$inferSelect): void {
    const { db } = this.host;
    if (!enabled) throw new Refusal(409, "webhook_off", "This webhook is turned off.");
    const recent = db
      .select({ posts: count() })
      .from(posts)
      .where(and(eq(posts.webhook, id), gt(posts.at, post.at - 60_000)))
      .get();
    if ((recent?.posts ?? 0) >= perMinute) {
      throw new Refusal(
        429,
        "rate_limited",
        `This webhook takes ${perMinute} posts a minute. Send more rows in each, or raise its \`perMinute\`.`,
      );
    }
    db.delete(posts)
      .where(and(eq(posts.webhook, id), lt(posts.at, post.at - IDS_KEPT_MS)))
      .run();
    db.insert(posts).values(post).onConflictDoNothing().run();
  }

  async #start(webhook: Hook<WebhookSettings>, run: string, body: Uint8Array, file?: Incoming): Promise<void> {
    const { env, workspace, parts } = this.host;
    const { dataset } = webhook;
    const published = parts.triggers.published();
    if (!dataset) {
      if (file || /^\s*\{\s*"rows"\s*:/.test(textOf(body)))
        throw new Refusal(
          422,
          "no_dataset",
          "This webhook takes no rows. Give it a `dataset` for them to stand in for.",
        );
      return parts.triggers.start(webhook, run, published);
    }
    const posted = file ? { ...file, bytes: body } : rowsIn(textOf(body));
    try {
      await parts.triggers.start(
        webhook,
        run,
        published,
        posted && { [dataset]: await this.#store(published, dataset, run, posted) },
      );
    } catch (error) {
      if (posted && error instanceof Refusal) await new Bucket(env, workspace).deleteBelow(`runs/${run}/`);
      throw error;
    }
  }

  async #store(
    { pipeline }: PublishedPipeline,
    dataset: string,
    run: string,
    posted: Row[] | PostedFile,
  ): Promise<Manifest> {
    const { env, workspace } = this.host;
    const { datasets, models } = await workspaceOf(env, workspace).pipelines.catalog();
    const stored = datasets.find(({ name }) => name === dataset);
    if (!stored)
      throw new Refusal(
        409,
        "unknown_dataset",
        `The dataset \`${dataset}\`, whose fields posted rows are held to, was deleted.`,
      );
    const bucket = new Bucket(env, workspace);
    const rows = Array.isArray(posted) ? posted : await rowsOfFile(posted, stored.fields, bucket.files(`runs/${run}`));
    const others = datasets.filter((each) => each !== stored);
    const fields = fieldsFor(rows, stored.fields, (each) => {
      const catalog = { datasets: [...others, { name: dataset, rows: rows.length, fields: each }], models };
      return validate(pipeline, operators, catalog).problems;
    });
    return { ...(await writeRows(bucket, `runs/${run}/posted`, rows)), fields, checked: true };
  }
}
