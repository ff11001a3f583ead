import { and, between, eq, sum } from "drizzle-orm";
import { addTally, noTally, weightOf } from "../../models/cost.ts";
import type { Charge } from "../../models/gate/protocol.ts";
import { dailyUsage } from "../../storage/tables/workspace/models.ts";
import type { WorkspaceHost } from "../workspace.ts";

const DEFAULT_CAP = 50;

const dayOf = (at: number): string => new Date(at).toISOString().slice(0, 10);
const thisMonth = (): string => dayOf(Date.now()).slice(0, 7);
const during = (month: string) => between(dailyUsage.day, `${month}-01`, `${month}-31`);

/** What the workspace has spent, by UTC day, endpoint and kind, and its monthly cap. */
export class Ledger {
  readonly #host: WorkspaceHost;

  constructor(host: WorkspaceHost) {
    this.#host = host;
  }

  cap(): number {
    return this.#host.state.storage.kv.get<number>("monthlyCap") ?? DEFAULT_CAP;
  }

  setCap(cap: number): void {
    this.#host.state.storage.kv.put("monthlyCap", cap);
  }

  used(month = thisMonth()): number {
    return Number(
      this.#host.db
        .select({ used: sum(dailyUsage.weight) })
        .from(dailyUsage)
        .where(during(month))
        .get()?.used,
    );
  }

  add({ at, endpoint, kind, tally: more }: Omit<Charge, "account" | "node">): void {
    const { db } = this.#host;
    const day = dayOf(at);
    const where = and(eq(dailyUsage.day, day), eq(dailyUsage.endpoint, endpoint), eq(dailyUsage.kind, kind));
    const tally = addTally(db.select().from(dailyUsage).where(where).get()?.tally ?? noTally(), more);
    const sums = { tally, weight: weightOf(tally) };
    db.insert(dailyUsage)
      .values({ day, endpoint, kind, ...sums })
      .onConflictDoUpdate({ target: [dailyUsage.day, dailyUsage.endpoint, dailyUsage.kind], set: sums })
      .run();
  }

  month(month = thisMonth()) {
    const days = this.#host.db.select().from(dailyUsage).where(during(month)).orderBy(dailyUsage.day).all();
    const items = days.map(({ day, endpoint, kind, tally }) => ({ day, endpoint, kind, ...tally }));
    const total = items.reduce(addTally, noTally());
    return { month, cap: this.cap(), used: weightOf(total), total, items };
  }
}
