import { api, type Item } from "#lib/api/client.ts";
import type { Capability } from "#worker/models/contract.ts";
import type { Operator } from "./graph.svelte.ts";

export type Endpoint = Item<"GET W/models">;

/** What nodes can be made of, and can name: operators, datasets and model endpoints. */
export class Catalog {
  operators = $state.raw(new Map<string, Operator>());
  datasets = $state.raw<Item<"GET W/datasets">[]>([]);
  /** Undefined until they have loaded. */
  endpoints = $state.raw<Endpoint[]>();
  /** Goes up when a dataset or an endpoint may have changed. */
  revision = $state(0);
  #loading: Promise<unknown> | undefined;
  readonly #workspace: string;

  constructor(workspace: string) {
    this.#workspace = workspace;
    void this.#loadOperators();
  }

  /** A failure leaves the lists as they were, until the socket next connects. */
  readonly refresh = async (): Promise<void> => {
    const workspace = this.#workspace;
    this.revision++;
    await Promise.allSettled([
      api("GET W/datasets", { workspace }).then(({ items }) => (this.datasets = items)),
      api("GET W/models", { workspace }).then(({ items }) => (this.endpoints = items)),
      this.#loadOperators(),
    ]);
  };

  offering(capability: Capability = "text"): Endpoint[] {
    return this.endpoints?.filter(({ capabilities }) => capabilities.includes(capability)) ?? [];
  }

  #loadOperators(): Promise<unknown> {
    return (this.#loading ??= api("GET /api/operators", {}).then(
      ({ items }) => (this.operators = new Map(items.map((op) => [op.name, op]))),
      () => (this.#loading = undefined),
    ));
  }
}
