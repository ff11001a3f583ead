import { and, count, desc, eq, gt, lt, sql } from "drizzle-orm";
import type { Catalog } from "../../pipeline/catalog.ts";
import type { Pipeline } from "../../pipeline/document.ts";
import type { Batch } from "../../pipeline/mutations.ts";
import type { Author } from "../../pipeline/protocol.ts";
import { notFound, Refusal } from "../../pipeline/refusal.ts";
import { newId } from "../../storage/ids.ts";
import { logError } from "../../storage/log.ts";
import { pipelines } from "../../storage/tables/workspace/pipelines.ts";
import type { Remote } from "../parts.ts";
import type { Edited } from "../pipeline/editor.ts";
import type { Eviction, Sockets } from "../pipeline/sockets.ts";
import { pipelineOf, pipelineStub } from "../stubs.ts";
import type { WorkspaceHost } from "../workspace.ts";

export type Listing = Omit<typeof pipelines.$inferSelect, "watchers">;

const MAX_PIPELINES = 5000;

/** The workspace's list of pipelines, and the way to those that people have open. */
export class Pipelines {
  readonly #host: WorkspaceHost;

  constructor(host: WorkspaceHost) {
    this.#host = host;
  }

  list(): Listing[] {
    const rows = this.#host.db
      .select()
      .from(pipelines)
      .where(gt(pipelines.version, 0))
      .orderBy(desc(pipelines.updatedAt))
      .all();
    return rows.map(({ watchers: _, ...listing }) => listing);
  }

  catalog(): Catalog {
    return { datasets: this.#host.parts.datasets.catalog(), models: this.#host.parts.endpoints.catalog() };
  }

  async create(
    document: Pipeline,
    author: Author,
    options: { allowProblems?: boolean } & Partial<Batch> = {},
  ): Promise<Edited & { id: string }> {
    const { db, env, workspace } = this.#host;
    if ((db.select({ count: count() }).from(pipelines).get()?.count ?? 0) >= MAX_PIPELINES) {
      throw new Refusal(413, "pipeline_quota", `A workspace holds at most ${MAX_PIPELINES} pipelines.`);
    }
    const id = newId("pl");
    const now = Date.now();
    db.insert(pipelines)
      .values({ id, name: document.name, version: 0, nodes: 0, createdAt: now, updatedAt: now, updatedBy: author.name })
      .run();
    let edited: Edited | undefined;
    try {
      edited = await pipelineOf(env, workspace, id).editor.create(document, author, options);
      return { id, ...edited };
    } finally {
      if (!edited?.committed) await this.remove(id);
    }
  }

  /** Brings a pipeline's line up to date. Notes may arrive out of order. */
  note({ id, ...listing }: Omit<Listing, "createdAt" | "updatedAt">): void {
    const newer = and(eq(pipelines.id, id), lt(pipelines.version, listing.version));
    this.#host.db
      .update(pipelines)
      .set({ ...listing, updatedAt: Date.now() })
      .where(newer)
      .run();
  }

  async remove(id: string): Promise<void> {
    const { db, env, workspace } = this.#host;
    if (!db.select({ id: pipelines.id }).from(pipelines).where(eq(pipelines.id, id)).get()) throw notFound("pipeline");
    await pipelineStub(env, workspace, id).destroy();
    db.delete(pipelines).where(eq(pipelines.id, id)).run();
  }

  watch(id: string): void {
    this.#host.db
      .update(pipelines)
      .set({ watchers: sql`${pipelines.watchers} + 1` })
      .where(eq(pipelines.id, id))
      .run();
  }

  /** Has open canvases checked again, without waiting for them. */
  catalogChanged(): void {
    this.#eachWatched((sockets) => sockets.recheck()).catch((error: unknown) => logError("recheck_failed", error));
  }

  evict(eviction: Eviction): Promise<void> {
    return this.#eachWatched((sockets) => sockets.evict(eviction));
  }

  async purge(): Promise<void> {
    for (const { id } of this.#host.db.select({ id: pipelines.id }).from(pipelines).all()) await this.remove(id);
  }

  async #eachWatched(tell: (sockets: Remote<{ sockets: Sockets }>["sockets"]) => Promise<number>): Promise<void> {
    const { db, env, workspace } = this.#host;
    const watched = db.select().from(pipelines).where(gt(pipelines.watchers, 0)).all();
    await Promise.all(
      watched.map(async ({ id, watchers }) => {
        if ((await tell(pipelineOf(env, workspace, id).sockets)) > 0) return;
        db.update(pipelines)
          .set({ watchers: 0 })
          .where(and(eq(pipelines.id, id), eq(pipelines.watchers, watchers)))
          .run();
      }),
    );
  }
}
