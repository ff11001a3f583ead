import { eq, lt } from "drizzle-orm";
import { DEFAULT_BUDGET, type AccountUsage } from "../../models/contract.ts";
import { addTally, noTally, weightOf } from "../../models/cost.ts";
import type { SealedEndpoint } from "../../models/endpoint.ts";
import type { Charge, Grant, Hold } from "../../models/gate/protocol.ts";
import { haltAt } from "../../models/gate/purse.ts";
import { Refusal } from "../../pipeline/refusal.ts";
import { newId } from "../../storage/ids.ts";
import { accounts, gates, holds } from "../../storage/tables/workspace/models.ts";
import { gateIdOf, gateOf } from "../gate/stub.ts";
import type { WorkspaceHost } from "../workspace.ts";

const DAY = 86_400_000;

/** An account outlasts its run by this long, for the calls and batches that were still under way. */
const LINGER_MS = 2 * DAY;

type Account = typeof accounts.$inferSelect;

const noUsage = (): AccountUsage => ({ ...noTally(), nodes: {} });

/** Budgets and the monthly cap: nothing is sent to a model until its worst case is held here (R9). */
export class Spend {
  readonly #host: WorkspaceHost;

  constructor(host: WorkspaceHost) {
    this.#host = host;
  }

  /** Lets a run spend: at its start, on resuming, or with a new budget. */
  open(id: string, budget = DEFAULT_BUDGET, expiresAt: number | null = null): void {
    const opened = { budget, state: "open", expiresAt } as const;
    this.#host.db
      .insert(accounts)
      .values({ id, gates: [], usage: noUsage(), ...opened })
      .onConflictDoUpdate({ target: accounts.id, set: opened })
      .run();
  }

  async stop(id: string): Promise<void> {
    if (this.#account(id)?.state === "open") await this.#end(id, { state: "stopped" });
  }

  async close(id: string): Promise<AccountUsage> {
    await this.#end(id, { state: "closed", expiresAt: Date.now() + LINGER_MS });
    const day = Math.ceil((Date.now() + LINGER_MS) / DAY);
    this.#host.timers.set("spend", String(day), day * DAY + 1);
    return this.usage(id);
  }

  /** Less than a second behind while the account is open. */
  usage(id: string): AccountUsage {
    return this.#account(id)?.usage ?? noUsage();
  }

  /** While this is true, a run that was told to wait for a Message Batch would only be told so again. */
  async awaitsBatch(id: string): Promise<boolean> {
    const { env, workspace } = this.#host;
    const ask = (gate: string) => gateOf(env, workspace, gate).batches.awaited(id);
    return (await Promise.all(this.#account(id)?.gates.map(ask) ?? [])).includes(true);
  }

  /** Where the account's calls to the named endpoint go. A preview's account is opened here. */
  async route(id: string, name: string, previewBudget?: number): Promise<{ endpoint: SealedEndpoint; gate: string }> {
    const { db, parts } = this.#host;
    const endpoint = parts.endpoints.sealed(name);
    const gate = await gateIdOf(endpoint);
    if (previewBudget !== undefined && !this.#account(id)) this.open(id, previewBudget, Date.now() + LINGER_MS);
    db.insert(gates).values({ id: gate }).onConflictDoNothing().run();
    const known = this.#account(id)?.gates;
    if (known && !known.includes(gate)) this.#update(id, { gates: [...known, gate] });
    return { endpoint, gate };
  }

  /** Takes a gate's charges, leaving out any that it has sent before, and replaces its holds. */
  sync(gate: string, due: { id: number; charge: Charge }[], wanted: Hold[]): Grant[] {
    const { db } = this.#host;
    const seen = db.select().from(gates).where(eq(gates.id, gate)).get()?.lastCharge ?? Number.POSITIVE_INFINITY;
    const fresh = due.filter(({ id }) => id > seen);
    const alike = ({ account, node, endpoint, at }: Charge) =>
      `${account} ${node} ${Math.floor(at / 3_600_000)} ${endpoint}`;
    for (const group of Map.groupBy(
      fresh.map(({ charge }) => charge),
      alike,
    ).values()) {
      this.#charge({ ...group[0]!, tally: group.map(({ tally }) => tally).reduce(addTally) });
    }
    if (fresh.length > 0)
      db.update(gates)
        .set({ lastCharge: fresh.at(-1)!.id })
        .where(eq(gates.id, gate))
        .run();

    db.delete(holds).where(eq(holds.holder, gate)).run();
    const hold = (account: string, amount: number) => {
      const target = [holds.holder, holds.account];
      db.insert(holds).values({ holder: gate, account, amount }).onConflictDoUpdate({ target, set: { amount } }).run();
    };
    for (const { account, held } of wanted) if (held > 0) hold(account, held);
    return wanted.map(({ account: id, held, wanted: amount, least }) => {
      const account = this.#account(id);
      const stopped = account?.state !== "open";
      const grant = this.#grant(id, account?.budget ?? 0, weightOf(account?.usage ?? noTally()), stopped ? 0 : amount);
      const more = grant.more < least ? Math.min(grant.more, 0) : grant.more;
      if (more > 0) hold(id, Math.max(held + more, 0));
      return { ...grant, more, stopped };
    });
  }

  /** Holds the worst case of one call that belongs to no run, until `settle` is given the id that this returns. */
  reserve(worst: number, budget: number, seconds: number): string {
    const holder = newId("call");
    const grant = this.#grant(holder, budget, 0, worst);
    if (worst > 0 && grant.more < worst) {
      const unheld = grant.room < worst ? grant : { room: grant.more, limit: this.#monthlyLimit() };
      const { code, message } = haltAt(unheld, worst);
      throw new Refusal(402, code, message);
    }
    const expiresAt = Date.now() + (seconds + 120) * 1000;
    this.#host.db.insert(holds).values({ holder, account: holder, amount: worst, expiresAt }).run();
    return holder;
  }

  settle(holder: string, charge?: Omit<Charge, "account" | "node">): void {
    this.#host.db.delete(holds).where(eq(holds.holder, holder)).run();
    if (charge) this.#host.parts.ledger.add(charge);
  }

  /** The gates forget an expired account too, since one whose preview crashed was never closed. */
  async onTimer(): Promise<void> {
    const { db } = this.#host;
    const expired = lt(accounts.expiresAt, Date.now());
    for (const { id, state } of db
      .select({ id: accounts.id, state: accounts.state })
      .from(accounts)
      .where(expired)
      .all()) {
      if (state !== "closed") await this.#end(id, { state: "closed" });
    }
    db.delete(accounts).where(expired).run();
  }

  #grant(account: string, budget: number, used: number, wanted: number): Omit<Grant, "stopped"> {
    const { db, parts } = this.#host;
    db.delete(holds).where(lt(holds.expiresAt, Date.now())).run();
    const all = db.select().from(holds).all();
    const total = (some: typeof all) => some.reduce((sum, { amount }) => sum + amount, 0);
    const monthly = this.#monthlyLimit();
    const [ownRoom, monthRoom] = [budget - used, monthly.amount - parts.ledger.used()];
    const unheld = Math.min(ownRoom - total(all.filter((one) => one.account === account)), monthRoom - total(all));
    const limit = ownRoom <= monthRoom ? ({ code: "budget", amount: budget } as const) : monthly;
    return { more: Math.min(wanted, unheld), room: Math.min(ownRoom, monthRoom), limit };
  }

  #monthlyLimit(): Grant["limit"] {
    return { code: "monthly_cap", amount: this.#host.parts.ledger.cap() };
  }

  #charge(charge: Charge): void {
    this.#host.parts.ledger.add(charge);
    const { nodes, ...total } = this.usage(charge.account);
    const before = Object.hasOwn(nodes, charge.node) ? nodes[charge.node]! : noTally();
    const usage = {
      ...addTally(total, charge.tally),
      nodes: { ...nodes, [charge.node]: addTally(before, charge.tally) },
    };
    this.#update(charge.account, { usage });
  }

  async #end(id: string, change: Partial<Account>): Promise<void> {
    const { env, workspace } = this.#host;
    this.#update(id, change);
    const stop = (gate: string) => gateOf(env, workspace, gate).calls.stop(id, change.state === "closed");
    await Promise.all(this.#account(id)?.gates.map(stop) ?? []);
  }

  #account(id: string): Account | undefined {
    return this.#host.db.select().from(accounts).where(eq(accounts.id, id)).get();
  }

  #update(id: string, change: Partial<Account>): void {
    this.#host.db.update(accounts).set(change).where(eq(accounts.id, id)).run();
  }
}
