import { and, eq } from "drizzle-orm";
import type { Caller } from "../../auth/caller.ts";
import { accountsDb } from "../../auth/database.ts";
import { notFound, Refusal } from "../../pipeline/refusal.ts";
import { newId } from "../../storage/ids.ts";
import { seal, unseal } from "../../storage/secrets.ts";
import { hookHomes } from "../../storage/tables/accounts/workspaces.ts";
import { hooks } from "../../storage/tables/pipeline/triggers.ts";
import { newSecret } from "../../triggers/standard-webhooks.ts";
import type { PipelineHost } from "../pipeline.ts";

type Stored = typeof hooks.$inferSelect;

export type Hook<Settings> = Settings &
  Pick<Stored, "id" | "enabled" | "createdBy" | "createdAt"> & { suspended: boolean };

const MOST_OF_A_KIND = 20;

export function assertRoomFor(kind: string, present: unknown[]): void {
  if (present.length >= MOST_OF_A_KIND) {
    throw new Refusal(409, "too_many", `A pipeline may have ${MOST_OF_A_KIND} ${kind}s. Delete one first.`);
  }
}

/** What webhooks and notices share: settings, and a Standard Webhooks secret that rotates. */
export class Hooks<Settings extends object> {
  protected readonly host: PipelineHost;
  readonly #kind: Stored["kind"];

  constructor(host: PipelineHost, kind: Stored["kind"]) {
    this.host = host;
    this.#kind = kind;
  }

  list(): Hook<Settings>[] {
    const all = this.host.db.select().from(hooks).where(eq(hooks.kind, this.#kind)).orderBy(hooks.createdAt).all();
    return all.map((stored) => this.#show(stored));
  }

  get(id: string): Hook<Settings> {
    return this.#show(this.#find(id));
  }

  async add(settings: Settings, caller: Caller): Promise<Hook<Settings> & { secret: string }> {
    const { db, env, parts, workspace, pipeline } = this.host;
    parts.editor.current();
    const id = newId(this.#kind === "webhook" ? "whk" : "ntc");
    const { secret, held } = await this.#newSecret(caller);
    assertRoomFor(this.#kind, this.list());
    const record = { id, kind: this.#kind, settings, enabled: true, createdBy: caller.name, createdAt: Date.now() };
    db.insert(hooks)
      .values({ ...record, ...held })
      .run();
    await accountsDb(env).insert(hookHomes).values({ id, workspace, pipeline });
    return { ...this.get(id), secret };
  }

  update(id: string, { enabled, ...changes }: Partial<Settings> & { enabled?: boolean }): Hook<Settings> {
    const settings = { ...this.#find(id).settings, ...changes };
    this.host.db.update(hooks).set({ enabled, settings }).where(eq(hooks.id, id)).run();
    return this.get(id);
  }

  async rotate(id: string, graceHours: number, caller: Caller): Promise<Hook<Settings> & { secret: string }> {
    const { secret, held } = await this.#newSecret(caller);
    const old = this.#find(id);
    const grace = { oldSecret: old.secret, oldSecretUntil: Date.now() + graceHours * 3_600_000, oldHolder: old.holder };
    this.host.db
      .update(hooks)
      .set({ ...held, ...grace })
      .where(eq(hooks.id, id))
      .run();
    return { ...this.get(id), secret };
  }

  async remove(id: string): Promise<Hook<Settings>> {
    const hook = this.get(id);
    this.host.db.delete(hooks).where(eq(hooks.id, id)).run();
    await accountsDb(this.host.env).delete(hookHomes).where(eq(hookHomes.id, id));
    return hook;
  }

  /** Those that are valid now, newest first. */
  secrets(id: string): Promise<string[]> {
    const { secret, oldSecret, oldSecretUntil } = this.#find(id);
    const valid = secret ? [secret, ...(oldSecret && Date.now() < (oldSecretUntil ?? 0) ? [oldSecret] : [])] : [];
    return Promise.all(valid.map((sealed) => unseal(this.host.env, this.host.workspace, sealed)));
  }

  async #newSecret({ user, id: credential }: Caller) {
    const secret = newSecret();
    return {
      secret,
      held: { secret: await seal(this.host.env, this.host.workspace, secret), holder: { user, credential } },
    };
  }

  #find(id: string): Stored {
    const stored = this.host.db
      .select()
      .from(hooks)
      .where(and(eq(hooks.kind, this.#kind), eq(hooks.id, id)))
      .get();
    if (!stored) throw notFound(this.#kind);
    return stored;
  }

  #show({ id, settings, enabled, secret, createdBy, createdAt }: Stored): Hook<Settings> {
    return { id, ...(settings as Settings), enabled, suspended: secret === null, createdBy, createdAt };
  }
}
