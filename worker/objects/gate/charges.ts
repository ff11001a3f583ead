import { lte } from "drizzle-orm";
import type { Tally } from "../../models/contract.ts";
import type { Asker, Grant, Hold } from "../../models/gate/protocol.ts";
import { Purse } from "../../models/gate/purse.ts";
import { charges } from "../../storage/tables/gate/charges.ts";
import type { GateHost } from "../gate.ts";
import { workspaceOf } from "../stubs.ts";

const WATCH_MS = 10_000;

const NOTHING: Grant = { more: 0, room: 0, limit: { code: "budget", amount: 0 }, stopped: true };

/** Reports what the gate spends to the workspace, exactly once, and keeps its holds there up to date. */
export class Charges {
  readonly purse: Purse;
  readonly #host: GateHost;
  #watching = false;
  #purged = false;

  constructor(host: GateHost) {
    this.#host = host;
    this.purse = new Purse(
      (holds) => this.#report(holds),
      () => host.parts.calls.advance(),
    );
  }

  add({ account, kind, endpoint }: Asker, node: string, tally: Tally): void {
    const charge = { account, kind, node, endpoint: endpoint.name, at: Date.now(), tally };
    this.#host.db.insert(charges).values({ charge }).run();
    this.#watch();
    this.purse.syncSoon();
  }

  /** After a crash, this is what reports the last charges and gives up the holds of the calls that were lost. */
  async onTimer(): Promise<void> {
    await this.purse.sync();
    this.#watching = false;
    if (this.#host.parts.calls.busy() || this.#host.db.select().from(charges).limit(1).get()) this.#watch();
  }

  purge(): void {
    this.#purged = true;
  }

  #watch(): void {
    if (!this.#watching) this.#host.timers.set("charges", "sync", Date.now() + WATCH_MS);
    this.#watching = true;
  }

  async #report(holds: Hold[]): Promise<Grant[]> {
    if (this.#purged) return holds.map(() => NOTHING);
    const { db, env, workspace, id, parts } = this.#host;
    if (parts.calls.busy()) this.#watch();
    const due = db.select().from(charges).all();
    const grants = await workspaceOf(env, workspace).spend.sync(id, due, holds);
    const last = due.at(-1);
    if (last) db.delete(charges).where(lte(charges.id, last.id)).run();
    return grants;
  }
}
