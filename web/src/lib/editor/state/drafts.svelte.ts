import { SvelteMap } from "svelte/reactivity";
import type { Value } from "#worker/fields/values.ts";
import type { Mutation } from "#worker/pipeline/mutations.ts";
import type { RefusalBody } from "#worker/pipeline/refusal.ts";
import type { Settled } from "#worker/pipeline/replica.ts";

/** What was typed for a parameter and is not committed: on its way, or refused. */
export interface Draft {
  node: string;
  param: string;
  /** Null resets the parameter. */
  value: Value;
  /** The version that was on show when the typing began (P7). */
  base: number;
  /** Why this value, or the one typed just before it, was refused. */
  error?: RefusalBody;
  /** A first refusal, kept back while the typing goes on: half a word is no mistake. */
  held?: RefusalBody;
}

interface Sink {
  version(): number;
  send(mutations: Mutation[], options: { base: number; topic: string }): Promise<Settled>;
}

const PAUSE_MS = 200;
const PATIENCE_MS = 900;

const keyOf = ({ node, param }: Pick<Draft, "node" | "param">): string => `${node}.${param}`;

/** Commits parameters as they are typed, and holds on to those that are refused. */
export class Drafts {
  readonly #drafts = new SvelteMap<string, Draft>();
  readonly #timers = new Map<string, ReturnType<typeof setTimeout>>();
  readonly #sink: Sink;
  #typing: ReturnType<typeof setTimeout> | undefined;

  constructor(sink: Sink) {
    this.#sink = sink;
  }

  readonly all = $derived([...this.#drafts.values()]);
  readonly refused = $derived(this.all.filter(({ error }) => error));

  get(node: string, param: string): Draft | undefined {
    return this.#drafts.get(keyOf({ node, param }));
  }

  set(node: string, param: string, value: Value): void {
    const key = keyOf({ node, param });
    this.#drafts.set(key, {
      node,
      param,
      base: this.#sink.version(),
      ...this.#drafts.get(key),
      value,
      held: undefined,
    });
    clearTimeout(this.#typing);
    this.#typing = setTimeout(() => this.#stopTyping(), PATIENCE_MS);
    clearTimeout(this.#timers.get(key));
    this.#timers.set(
      key,
      setTimeout(() => this.#commit(key), PAUSE_MS),
    );
  }

  /** Takes in a draft that was refused elsewhere. */
  keep(draft: Draft): void {
    this.#drafts.set(keyOf(draft), draft);
  }

  discard(draft: Draft): void {
    this.#drafts.delete(keyOf(draft));
  }

  /** Sends what is still waiting for a pause in the typing. */
  flush(): Promise<unknown> {
    this.#stopTyping();
    return Promise.all(Array.from(this.#timers.keys(), (key) => this.#commit(key)));
  }

  /** Sends a draft over what others have written since, with any mutations that must go with it. */
  async insist(draft: Draft, more: Mutation[] = []): Promise<void> {
    const rebased = { ...draft, base: this.#sink.version() };
    this.keep(rebased);
    await this.#send([rebased], more);
  }

  /** Tries a node's rejected drafts again, since what they depend on may have changed. */
  async retry(node: string): Promise<void> {
    const rejected = this.#rejected(node);
    if (rejected.length > 1 && (await this.#send(rejected))) return;
    for (const draft of rejected) await this.#send([draft]);
  }

  #stopTyping(): void {
    clearTimeout(this.#typing);
    this.#typing = undefined;
    for (const { held, ...draft } of this.all) if (held) this.keep({ ...draft, error: held });
  }

  #rejected(node: string): Draft[] {
    return this.refused.filter(
      (it) => it.node === node && it.error?.code !== "conflict" && !this.#timers.has(keyOf(it)),
    );
  }

  async #commit(key: string): Promise<void> {
    clearTimeout(this.#timers.get(key));
    this.#timers.delete(key);
    const draft = this.#drafts.get(key);
    if (!draft) return;
    await this.#send([draft]);
    if (this.#rejected(draft.node).some(({ param }) => param !== draft.param)) await this.retry(draft.node);
  }

  async #send(drafts: Draft[], more: Mutation[] = []): Promise<boolean> {
    const params = Object.fromEntries(drafts.map(({ param, value }) => [param, value]));
    const settled = await this.#sink.send([{ type: "set_params", id: drafts[0]?.node ?? "", params }, ...more], {
      base: Math.min(...drafts.map(({ base }) => base)),
      topic: drafts.map(keyOf).join(),
    });
    for (const sent of drafts) {
      const now = this.#drafts.get(keyOf(sent));
      if (!now) continue;
      if ("error" in settled) this.keep({ ...now, [this.#typing && !now.error ? "held" : "error"]: settled.error });
      else if (now.value === sent.value) this.discard(now);
      else this.keep({ ...now, base: settled.version, error: undefined, held: undefined });
    }
    return !("error" in settled);
  }
}
