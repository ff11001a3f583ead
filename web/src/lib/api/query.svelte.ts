import { untrack } from "svelte";

interface Options<T> {
  /** Milliseconds until the next refresh, or false to stop. */
  poll?: (data: T) => number | false;
  /** Keeps the old data on show when it starts afresh. */
  keep?: boolean;
}

/**
 * Data that a component loads. It starts afresh when state that `load` reads before its first `await` changes,
 * and a late reply never replaces a newer one. Create it while the component initialises.
 */
export class Query<T> {
  data = $state.raw<T>();
  error = $state.raw<unknown>();
  loading = $state(false);

  readonly #load: (signal: AbortSignal) => Promise<T>;
  readonly #options: Options<T>;
  #live = false;
  #current?: AbortController;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(load: (signal: AbortSignal) => Promise<T>, options: Options<T> = {}) {
    this.#load = load;
    this.#options = options;
    $effect(() => {
      if (!options.keep) this.data = this.error = undefined;
      this.#live = true;
      void this.#fetch();
      return () => {
        this.#live = false;
        this.#stop();
      };
    });
  }

  /** Loads again, keeping the present data on show. */
  readonly reload = async (): Promise<void> => (this.#live ? untrack(() => this.#fetch()) : undefined);

  async #fetch(): Promise<void> {
    this.#stop();
    const { signal } = (this.#current = new AbortController());
    this.loading = true;
    const outcome = await this.#load(signal).then(
      (data) => ({ data, error: undefined }),
      (error: unknown) => ({ data: this.data, error }),
    );
    if (signal.aborted) return;
    this.loading = false;
    this.data = outcome.data;
    this.error = outcome.error;
    const wait = this.data !== undefined && this.#options.poll?.(this.data);
    if (wait) this.#timer = setTimeout(() => this.#poll(signal), this.error ? wait * 4 : wait);
  }

  /** A tab in the background waits until it is looked at. */
  #poll(signal: AbortSignal): void {
    if (document.hidden) document.addEventListener("visibilitychange", this.reload, { once: true, signal });
    else void this.reload();
  }

  #stop(): void {
    this.#current?.abort();
    clearTimeout(this.#timer);
  }
}
