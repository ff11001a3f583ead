import { and, desc, eq, gt, gte, lt, sql } from "drizzle-orm";
import type { Pipeline } from "../../pipeline/document.ts";
import type { Commit, Head, Log } from "../../pipeline/draft.ts";
import { notFound } from "../../pipeline/refusal.ts";
import { commits, head } from "../../storage/tables/pipeline/history.ts";
import type { Database } from "../host.ts";

const { version, author, client, at, note, mutations, inverse, problems } = commits;

const PAGE_BYTES = 8 * 2 ** 20;

export type HistoryEntry = Pick<Commit, "version" | "author" | "client" | "at" | "note" | "mutations">;

/** A pipeline's history in its object's SQLite. */
export class CommitLog implements Log {
  readonly #db: Database;
  #head: Head | undefined;

  constructor(db: Database) {
    this.#db = db;
    this.#head = db.select({ version: head.version, pipeline: head.pipeline }).from(head).get();
  }

  head(): Head {
    if (!this.#head) throw notFound("pipeline");
    return this.#head;
  }

  /** Runs the first commit against an empty pipeline, and forgets that again if the commit is refused. */
  begin<T>(name: string, firstCommit: () => T): T {
    this.#head = { version: 0, pipeline: { name, nodes: [], edges: [] } };
    try {
      return firstCommit();
    } finally {
      if (this.#head.version === 0) this.#head = undefined;
    }
  }

  since(base: number): ReturnType<Log["since"]> {
    if (base >= this.head().version) return [];
    return this.#db
      .select({ version, author, client, mutations, inverse })
      .from(commits)
      .where(gt(version, base))
      .orderBy(version)
      .all();
  }

  find(id: string): ReturnType<Log["find"]> {
    return this.#db.select({ version, problems }).from(commits).where(eq(commits.id, id)).get();
  }

  append(commit: Commit, pipeline: Pipeline): void {
    const next = { version: commit.version, pipeline };
    this.#db.transaction((db) => {
      db.insert(commits).values(commit).run();
      db.insert(head)
        .values({ id: 1, ...next })
        .onConflictDoUpdate({ target: head.id, set: next })
        .run();
    });
    this.#head = next;
  }

  /** Newest first, and fewer than `limit` where they are large. */
  page(limit: number, before = this.head().version + 1): HistoryEntry[] {
    let room = PAGE_BYTES;
    const oldest = this.#db
      .select({ version, bytes: sql<number>`octet_length(${mutations})` })
      .from(commits)
      .where(lt(version, before))
      .orderBy(desc(version))
      .limit(limit)
      .all()
      .filter(({ bytes }) => (room -= bytes) >= 0)
      .at(-1);
    return this.#db
      .select({ version, author, client, at, note, mutations })
      .from(commits)
      .where(and(gte(version, oldest?.version ?? before), lt(version, before)))
      .orderBy(desc(version))
      .all();
  }
}
