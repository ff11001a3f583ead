import { SvelteMap } from "svelte/reactivity";
import type { Row } from "#worker/fields/values.ts";
import { api, type Item, type Reply } from "../api/client.ts";
import type { Entry } from "../rows/entries.svelte.ts";

export type Verdict = Item<"GET W/runs/:run/nodes/:node/reviews">["verdict"];

interface Place {
  workspace: string;
  run: string;
  node: string;
}

/** The reviews of the rows that have been loaded from one node of a run. */
export class Reviews {
  tally = $state.raw<Reply<"POST W/runs/:run/nodes/:node/reviews">>();

  readonly #at: Place;
  readonly #known = new SvelteMap<string | undefined, { verdict: Verdict | null; row?: Row | null }>();

  constructor({ workspace, run, node }: Place) {
    this.#at = { workspace, run, node };
  }

  async load(offset: number, limit: number, signal: AbortSignal): Promise<void> {
    const { items, ...tally } = await api(
      "GET W/runs/:run/nodes/:node/reviews",
      { ...this.#at, offset, limit },
      signal,
    );
    for (const review of items) this.#known.set(review.id, review);
    this.tally = tally;
  }

  verdictOn({ id }: Entry): Verdict | undefined {
    return this.#known.get(id)?.verdict ?? undefined;
  }

  /** The row with its correction, whenever it has one. */
  corrected({ id, row }: Entry): Entry {
    const correction = () => this.#known.get(id)?.row;
    return {
      id,
      get row() {
        return correction() ?? row;
      },
      get before() {
        return correction() ? row : undefined;
      },
    };
  }

  /** Null takes a review back. */
  async give({ id = "" }: Entry, verdict: Verdict | null, row?: Row): Promise<void> {
    this.tally = await api("POST W/runs/:run/nodes/:node/reviews", { ...this.#at, reviews: [{ id, verdict, row }] });
    this.#known.set(id, { verdict, row });
  }
}
