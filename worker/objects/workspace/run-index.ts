import { and, desc, eq, lt } from "drizzle-orm";
import type { RunFilter } from "../../actions/runs/get-runs.ts";
import type { RunSummary } from "../../actions/runs/shapes.ts";
import { notFound } from "../../pipeline/refusal.ts";
import { runIndex } from "../../storage/tables/workspace/runs.ts";
import type { WorkspaceHost } from "../workspace.ts";

/** The workspace's list of runs, and the way from a run's id to its pipeline. */
export class RunIndex {
  readonly #host: WorkspaceHost;

  constructor(host: WorkspaceHost) {
    this.#host = host;
  }

  list({ limit, before, status }: RunFilter): RunSummary[] {
    const wanted = and(
      before === undefined ? undefined : lt(runIndex.createdAt, before),
      status && eq(runIndex.status, status),
    );
    const rows = this.#host.db
      .select()
      .from(runIndex)
      .where(wanted)
      .orderBy(desc(runIndex.createdAt))
      .limit(limit)
      .all();
    return rows.map(({ summary }) => summary);
  }

  pipelineOf(run: string): string {
    const found = this.#host.db
      .select({ pipeline: runIndex.pipeline })
      .from(runIndex)
      .where(eq(runIndex.id, run))
      .get();
    if (!found) throw notFound("run");
    return found.pipeline;
  }

  add(summary: RunSummary): void {
    const { id, pipeline, status, createdAt } = summary;
    this.#host.db
      .insert(runIndex)
      .values({ id, pipeline, status, createdAt, revision: 0, summary })
      .onConflictDoNothing()
      .run();
  }

  /** Notes may arrive out of order. */
  note(summary: RunSummary, revision: number): void {
    const older = and(eq(runIndex.id, summary.id), lt(runIndex.revision, revision));
    this.#host.db.update(runIndex).set({ status: summary.status, revision, summary }).where(older).run();
  }

  forget(run: string): void {
    this.#host.db.delete(runIndex).where(eq(runIndex.id, run)).run();
  }
}
