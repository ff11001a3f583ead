import { DurableObject } from "cloudflare:workers";
import { drizzle, type DrizzleSqliteDODatabase } from "drizzle-orm/durable-sqlite";
import { migrate } from "drizzle-orm/durable-sqlite/migrator";
import { answer, type Binary } from "./parts.ts";
import { Timers } from "./timers.ts";

export type Database = DrizzleSqliteDODatabase;

export type Migrations = Parameters<typeof migrate>[1];

/** What a part gets from the object that holds it. */
export interface Host<Parts> {
  env: Env;
  state: DurableObjectState;
  db: Database;
  timers: Timers;
  /** The object's other parts. Not ready while they are being constructed. */
  parts: Parts;
}

/** What an object may ask of any of its parts. */
export interface Part {
  /** A timer that the part set is due. If this throws, it is tried again a little later. */
  onTimer?(key: string): void | Promise<void>;
  /** The object is being deleted: end and remove whatever the part keeps outside it. */
  purge?(): void | Promise<void>;
}

/** A Durable Object with migrated SQLite, shared timers and parts that `remote` can call. */
export abstract class PartsObject<Parts extends object> extends DurableObject<Env> {
  protected readonly host: Host<Parts>;
  readonly #migrations: Migrations;

  constructor(state: DurableObjectState, env: Env, migrations: Migrations) {
    super(state, env);
    const db = drizzle(state.storage);
    this.#migrations = migrations;
    this.host = { env, state, db, timers: new Timers(db, state.storage), parts: {} as Parts };
    void state.blockConcurrencyWhile(() => this.#open());
  }

  protected abstract makeParts(host: Host<Parts>): Parts;

  async #open(): Promise<void> {
    await migrate(this.host.db, this.#migrations);
    this.host.parts = this.makeParts(this.host);
  }

  call(part: string, method: string, args: string | Uint8Array, binary: Binary): Promise<string> {
    return answer(this.host.parts, part, method, args, binary);
  }

  override alarm(): Promise<void> {
    return this.host.timers.fire((part, key) => (Reflect.get(this.host.parts, part) as Part).onTimer?.(key));
  }

  /** Deletes all that the object holds, leaving it as one that was never used. */
  async destroy(): Promise<void> {
    for (const part of Object.values(this.host.parts) as Part[]) await part.purge?.();
    await this.ctx.blockConcurrencyWhile(async () => {
      await this.ctx.storage.deleteAlarm();
      await this.ctx.storage.deleteAll();
      await this.#open();
    });
  }
}
