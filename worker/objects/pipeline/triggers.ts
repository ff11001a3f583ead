import { and, eq } from "drizzle-orm";
import type { Published } from "../../actions/triggers/shapes.ts";
import { accountsDb } from "../../auth/database.ts";
import { parseJson } from "../../fields/values.ts";
import { operators } from "../../operators/index.ts";
import { diff } from "../../pipeline/diff.ts";
import { datasetsRead, type Pipeline } from "../../pipeline/document.ts";
import { describeProblem } from "../../pipeline/problems.ts";
import { Refusal } from "../../pipeline/refusal.ts";
import { validate } from "../../pipeline/validate.ts";
import { refreshDataset } from "../../storage/datasets/url.ts";
import { log } from "../../storage/log.ts";
import type { Manifest } from "../../storage/manifest.ts";
import { hookHomes } from "../../storage/tables/accounts/workspaces.ts";
import { hooks, type Holder } from "../../storage/tables/pipeline/triggers.ts";
import type { PipelineHost } from "../pipeline.ts";
import { workspaceOf } from "../stubs.ts";
import type { Eviction } from "./sockets.ts";

export type PublishedPipeline = Published & { pipeline: Pipeline };

interface Trigger {
  id: string;
  name: string;
  budget: number;
  refresh: boolean;
}

/** The published version, which is the one that webhooks and schedules run. */
export class Triggers {
  readonly #host: PipelineHost;

  constructor(host: PipelineHost) {
    this.#host = host;
  }

  overview() {
    const { editor, webhooks, schedules, notices } = this.#host.parts;
    const draft = editor.current();
    const { pipeline = draft.pipeline, ...published } = this.#stored ?? {};
    return {
      draft: draft.version,
      published: this.#stored ? (published as Published) : null,
      changed: diff(pipeline, draft.pipeline).some(({ type }) => type !== "move_node"),
      datasets: datasetsRead(pipeline),
      webhooks: webhooks.list().map((webhook) => webhooks.show(webhook)),
      schedules: schedules.list(),
      notices: notices.list(),
    };
  }

  /** Refuses a version that could not run. By default it takes the draft. */
  async publish(by: string, version = this.#host.parts.editor.current().version): Promise<Published> {
    const { env, workspace, parts, state } = this.#host;
    const pipeline = parts.editor.at(version);
    const { problems } = validate(pipeline, operators, await workspaceOf(env, workspace).pipelines.catalog());
    if (problems[0]) {
      throw new Refusal(
        422,
        "not_runnable",
        `Version ${version} cannot be published: ${describeProblem(problems[0])}`,
        problems,
      );
    }
    const orphan = parts.webhooks
      .list()
      .find(({ dataset, enabled }) => enabled && dataset && !datasetsRead(pipeline).includes(dataset));
    if (orphan) {
      const message = `Version ${version} does not read \`${orphan.dataset}\`, which the webhook "${orphan.name}" posts rows for. Change that webhook or turn it off first.`;
      throw new Refusal(422, "dataset_not_read", message);
    }
    const published = { version, at: Date.now(), by };
    state.storage.kv.put("published", JSON.stringify({ ...published, pipeline }));
    return published;
  }

  /** For a new trigger: publishes the draft if nothing is published. */
  async ensurePublished(by: string): Promise<void> {
    if (!this.#stored) await this.publish(by);
  }

  unpublish(): void {
    this.#host.parts.editor.current();
    this.#host.state.storage.kv.delete("published");
  }

  published(): PublishedPipeline {
    const stored = this.#stored;
    if (!stored) throw new Refusal(409, "not_published", "The pipeline has no published version. Publish it first.");
    return stored;
  }

  /** Starts a run under the given id, which is a no-op if it has begun already. */
  async start(
    trigger: Trigger,
    id: string,
    { version, pipeline }: PublishedPipeline,
    standIns?: Record<string, Manifest>,
  ): Promise<void> {
    const { env, workspace, parts } = this.#host;
    const author = { kind: "trigger", id: trigger.id, name: trigger.name } as const;
    for (const name of trigger.refresh ? datasetsRead(pipeline) : []) {
      if (!standIns || !Object.hasOwn(standIns, name)) await refreshDataset(env, workspace, name, author);
    }
    await parts.runs.start({ id, version, author, budget: trigger.budget, standIns });
    log("run_triggered", { workspace, run: id, trigger: trigger.id });
  }

  /** Whether a link that a webhook or notice was given at some time still stands. */
  honoursLink(hook: string, madeAt: number): boolean {
    const stored = this.#host.db.select().from(hooks).where(eq(hooks.id, hook)).get();
    return stored !== undefined && madeAt > stored.linksFrom;
  }

  /** T1: a secret stops working when whoever was shown it loses access. */
  suspendHeldBy({ user, credential }: Eviction): void {
    const { db } = this.#host;
    const ended = (holder: Holder | null) => holder && (holder.user === user || holder.credential === credential);
    for (const { id, holder, oldHolder } of db.select().from(hooks).all()) {
      if (!ended(holder) && !ended(oldHolder)) continue;
      const withdrawn = {
        secret: ended(holder) ? null : undefined,
        oldSecret: null,
        oldHolder: null,
        linksFrom: Date.now(),
      };
      db.update(hooks).set(withdrawn).where(eq(hooks.id, id)).run();
    }
  }

  async purge(): Promise<void> {
    const { db, env, workspace, pipeline } = this.#host;
    if (!db.select({ id: hooks.id }).from(hooks).get()) return;
    await accountsDb(env)
      .delete(hookHomes)
      .where(and(eq(hookHomes.workspace, workspace), eq(hookHomes.pipeline, pipeline)));
  }

  get #stored(): PublishedPipeline | undefined {
    const text = this.#host.state.storage.kv.get<string>("published");
    return text === undefined ? undefined : parseJson(text);
  }
}
