import { eq } from "drizzle-orm";
import {
  apiRoot,
  DEFAULT_TIMEOUT_SECONDS,
  DEFAULT_URLS,
  defaultCapabilities,
  type Endpoint,
  type SealedEndpoint,
} from "../../models/endpoint.ts";
import { knownPrice } from "../../models/presets.ts";
import type { Catalog } from "../../pipeline/catalog.ts";
import { Refusal } from "../../pipeline/refusal.ts";
import { endpoints, gates } from "../../storage/tables/workspace/models.ts";
import { gateIdOf, gateOf, gateStub } from "../gate/stub.ts";
import type { WorkspaceHost } from "../workspace.ts";

const MOST_ENDPOINTS = 200;

type Stored = typeof endpoints.$inferSelect;

export type ShownEndpoint = Endpoint & { hasKey: boolean; priceSource: "owner" | "known" | "none" };

/** A key or a price that is left out stays as it was; null removes it. */
export type EndpointInput = Pick<Endpoint, "name" | "provider" | "model"> & Partial<SealedEndpoint>;

/** An owner's price gives way only to the known price of another model, so that no edit can shed it. */
function priceOf({ model, ownerPrice }: Stored): Pick<ShownEndpoint, "price" | "priceSource"> {
  const known = knownPrice(model);
  if (ownerPrice && (ownerPrice.model === model || !known)) return { price: ownerPrice.price, priceSource: "owner" };
  return { price: known, priceSource: known ? "known" : "none" };
}

function shown(stored: Stored): ShownEndpoint {
  const { sealedKey, ownerPrice: _, ...settings } = stored;
  return { ...settings, hasKey: sealedKey !== null, ...priceOf(stored) };
}

/** The workspace's model endpoints. */
export class Endpoints {
  readonly #host: WorkspaceHost;

  constructor(host: WorkspaceHost) {
    this.#host = host;
  }

  catalog(): Catalog["models"] {
    const { name, capabilities } = endpoints;
    return this.#host.db.select({ name, capabilities }).from(endpoints).orderBy(name).all();
  }

  list(): ShownEndpoint[] {
    return this.#host.db.select().from(endpoints).orderBy(endpoints.name).all().map(shown);
  }

  get(name: string): ShownEndpoint {
    return shown(this.#stored(name));
  }

  sealed(name: string): SealedEndpoint {
    const stored = this.#stored(name);
    const { ownerPrice: _, ...settings } = stored;
    return { ...settings, price: priceOf(stored).price };
  }

  async put(input: EndpointInput, { mayPrice }: { mayPrice: boolean }): Promise<ShownEndpoint> {
    const { name, provider, model, price, baseUrl = DEFAULT_URLS[provider] } = input;
    const before = this.#find(name);
    if (!before && this.catalog().length >= MOST_ENDPOINTS) {
      throw new Refusal(409, "too_many", `A workspace may have ${MOST_ENDPOINTS} model endpoints. Delete one first.`);
    }
    const sameUrl = before?.provider === provider && apiRoot(before) === apiRoot({ provider, baseUrl });
    const stored: Stored = {
      name,
      provider,
      baseUrl,
      model,
      // A key goes only to the URL that it was given for (T2).
      sealedKey: input.sealedKey === undefined && sameUrl ? before.sealedKey : (input.sealedKey ?? null),
      capabilities: [...new Set(input.capabilities ?? defaultCapabilities(provider, model))],
      maxConcurrency: input.maxConcurrency ?? null,
      timeoutSeconds: input.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS,
      ownerPrice: before?.ownerPrice ?? null,
      updatedAt: Math.max(Date.now(), (before?.updatedAt ?? 0) + 1),
    };
    const unchanged = price ? JSON.stringify(price) === JSON.stringify(priceOf(stored).price) : !stored.ownerPrice;
    if (price !== undefined && !unchanged) {
      if (!mayPrice)
        throw new Refusal(403, "forbidden", "Only a signed-in owner can change a price. Leave `price` out.");
      stored.ownerPrice = price && { model, price };
    }
    this.#host.db.insert(endpoints).values(stored).onConflictDoUpdate({ target: endpoints.name, set: stored }).run();
    this.#host.parts.pipelines.catalogChanged();
    if (before) await this.#retire(before);
    return shown(stored);
  }

  async remove(name: string): Promise<void> {
    const stored = this.#stored(name);
    this.#host.db.delete(endpoints).where(eq(endpoints.name, name)).run();
    this.#host.parts.pipelines.catalogChanged();
    await this.#retire(stored);
  }

  async clearCache(name: string): Promise<number> {
    return (await this.#gateOf(this.#stored(name)))?.replies.clear() ?? 0;
  }

  async cacheSize(): Promise<{ replies: number; bytes: number }> {
    const { env, workspace } = this.#host;
    const sizes = await Promise.all(this.#gates().map((id) => gateOf(env, workspace, id).replies.size()));
    return sizes.reduce((a, b) => ({ replies: a.replies + b.replies, bytes: a.bytes + b.bytes }), {
      replies: 0,
      bytes: 0,
    });
  }

  async purge(): Promise<void> {
    this.#host.db.delete(endpoints).run();
    for (const id of this.#gates()) await gateStub(this.#host.env, this.#host.workspace, id).destroy();
  }

  /** Runs that are under way stop calling with the old settings at once. */
  async #retire(stored: Stored): Promise<void> {
    await (await this.#gateOf(stored))?.calls.retire(stored.name, stored.updatedAt);
  }

  /** Undefined if no call has gone to its URL and model. */
  async #gateOf(stored: Stored) {
    const id = await gateIdOf(stored);
    return this.#gates().includes(id) ? gateOf(this.#host.env, this.#host.workspace, id) : undefined;
  }

  #gates(): string[] {
    return this.#host.db
      .select()
      .from(gates)
      .all()
      .map(({ id }) => id);
  }

  #find(name: string): Stored | undefined {
    return this.#host.db.select().from(endpoints).where(eq(endpoints.name, name)).get();
  }

  #stored(name: string): Stored {
    const stored = this.#find(name);
    if (!stored) throw new Refusal(404, "not_found", `There is no model endpoint named \`${name}\`.`);
    return stored;
  }
}
