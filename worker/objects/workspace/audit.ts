import { desc, lt, lte } from "drizzle-orm";
import type { Author } from "../../pipeline/protocol.ts";
import { auditLog } from "../../storage/tables/workspace/audit.ts";
import type { WorkspaceHost } from "../workspace.ts";

const ENTRIES_KEPT = 100_000;

export type AuditEntry = typeof auditLog.$inferSelect;

/** Who did what in the workspace. Edits are in each pipeline's history instead. */
export class Audit {
  readonly #db: WorkspaceHost["db"];

  constructor(host: WorkspaceHost) {
    this.#db = host.db;
  }

  record({ author: { kind, id, name }, action, detail }: { author: Author; action: string; detail: string }): void {
    const entry = this.#db
      .insert(auditLog)
      .values({ at: Date.now(), author: { kind, id, name }, action, detail })
      .returning({ id: auditLog.id })
      .get();
    this.#db
      .delete(auditLog)
      .where(lte(auditLog.id, entry.id - ENTRIES_KEPT))
      .run();
  }

  /** Newest first. */
  list({ before, limit }: { before?: number; limit: number }): AuditEntry[] {
    return this.#db
      .select()
      .from(auditLog)
      .where(before === undefined ? undefined : lt(auditLog.id, before))
      .orderBy(desc(auditLog.id))
      .limit(limit)
      .all();
  }
}
