import { and, eq } from "drizzle-orm";
import type { Published } from "../../actions/triggers/shapes.ts";
import { accountsDb } from "../../auth/database.ts";
import { parseJson } from "../../fields/values.ts";
import { operators } from "../../operators/index.ts";
import { diff } from "../../pipeline/diff.ts";
import type { Pipeline } from "../../pipeline/document.ts";
import { describeProblem } from "../../pipeline/problems.ts";
import { Refusal } from "../../pipeline/refusal.ts";
import { validate } from "../../pipeline/validate.ts";
import { hookHomes } from "../../storage/tables/accounts/workspaces.ts";
import { hooks, type Holder } from "../../storage/tables/pipeline/triggers.ts";
import type { PipelineHost } from "../pipeline.ts";
import { workspaceOf } from "../stubs.ts";
import type { Eviction } from "./sockets.ts";

export const datasetsRead = ({ nodes }: Pipeline): string[] => [
  ...new Set(
    nodes.flatMap(({ op, params }) => (op === "dataset" && typeof params.dataset === "string" ? [params.dataset] : [])),
  ),
];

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

  published(): Published & { pipeline: Pipeline } {
    const stored = this.#stored;
    if (!stored) throw new Refusal(409, "not_published", "The pipeline has no published version. Publish it first.");
    return stored;
  }

  /** T1: a secret stops working when whoever was shown it loses access. */
  suspendHeldBy({ user, credential }: Eviction): void {
    const { db } = this.#host;
    const ended = (holder: Holder | null) => holder && (holder.user === user || holder.credential === credential);
    for (const { id, holder, oldHolder } of db.select().from(hooks).all()) {
      if (ended(holder)) db.update(hooks).set({ secret: null, oldSecret: null }).where(eq(hooks.id, id)).run();
      else if (ended(oldHolder)) db.update(hooks).set({ oldSecret: null }).where(eq(hooks.id, id)).run();
    }
  }

  async purge(): Promise<void> {
    const { db, env, workspace, pipeline } = this.#host;
    if (!db.select({ id: hooks.id }).from(hooks).get()) return;
    await accountsDb(env)
      .delete(hookHomes)
      .where(and(eq(hookHomes.workspace, workspace), eq(hookHomes.pipeline, pipeline)));
  }

  get #stored(): (Published & { pipeline: Pipeline }) | undefined {
    const text = this.#host.state.storage.kv.get<string>("published");
    return text === undefined ? undefined : parseJson(text);
  }
}
