import { and, count, eq, sql } from "drizzle-orm";
import type { Author } from "../../pipeline/protocol.ts";
import { Refusal } from "../../pipeline/refusal.ts";
import { reviews } from "../../storage/tables/pipeline/reviews.ts";
import type { PipelineHost } from "../pipeline.ts";

const MAX_REVIEWS = 100_000;

export type Review = Omit<typeof reviews.$inferSelect, "run" | "node">;
export type Tally = Record<Review["verdict"], number>;

export interface Place {
  run: string;
  node: string;
}

const at = ({ run, node }: Place) => and(eq(reviews.run, run), eq(reviews.node, node));

/** What people decided about the rows of this pipeline's runs. The rows themselves never change. */
export class Reviews {
  readonly #host: PipelineHost;

  constructor(host: PipelineHost) {
    this.#host = host;
  }

  /** A verdict of null takes a review back. */
  set(
    place: Place,
    changes: { id: string; verdict: Review["verdict"] | null; row?: Review["row"] }[],
    author: Author,
  ): Tally {
    const { db } = this.#host;
    return db.transaction(() => {
      for (const { id, verdict, row = null } of changes) {
        db.delete(reviews)
          .where(and(at(place), eq(reviews.id, id)))
          .run();
        if (verdict)
          db.insert(reviews)
            .values({ ...place, id, verdict, row, author, at: Date.now() })
            .run();
      }
      const tally = this.tally(place);
      if (tally.accepted + tally.corrected + tally.rejected <= MAX_REVIEWS) return tally;
      throw new Refusal(
        413,
        "review_quota",
        `At most ${MAX_REVIEWS.toLocaleString("en")} rows of a node can be reviewed.`,
      );
    });
  }

  /** The reviews that these rows have. */
  list(place: Place, ids: string[]): Review[] {
    const { id, verdict, row, author } = reviews;
    const among = sql`${id} in (select value from json_each(${JSON.stringify(ids)}))`;
    return this.#host.db
      .select({ id, verdict, row, author, at: reviews.at })
      .from(reviews)
      .where(and(at(place), among))
      .all();
  }

  /** A few of the run's reviews, in the order of node and row id. A corrected row can be large. */
  page(run: string, after = { node: "", id: "" }): (Review & { node: string })[] {
    const { node, id, verdict, row, author } = reviews;
    const later = and(eq(reviews.run, run), sql`(${node}, ${id}) > (${after.node}, ${after.id})`);
    return this.#host.db
      .select({ node, id, verdict, row, author, at: reviews.at })
      .from(reviews)
      .where(later)
      .orderBy(node, id)
      .limit(20)
      .all();
  }

  tally(place: Place): Tally {
    const rows = this.#host.db
      .select({ verdict: reviews.verdict, rows: count() })
      .from(reviews)
      .where(at(place))
      .groupBy(reviews.verdict)
      .all();
    return {
      accepted: 0,
      corrected: 0,
      rejected: 0,
      ...Object.fromEntries(rows.map((row) => [row.verdict, row.rows])),
    };
  }

  /** For when the run is deleted. */
  forget(run: string): void {
    this.#host.db.delete(reviews).where(eq(reviews.run, run)).run();
  }
}
