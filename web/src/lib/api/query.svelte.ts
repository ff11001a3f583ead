import { untrack } from "svelte";

interface Options<T> {
  /** Milliseconds until the next refresh, or false to stop. */
  poll?: (data: T) => number | false;
}

/**
 * Data that a component loads. It starts afresh when state that `load` reads before its first `await` changes,
 * and a late reply never replaces a newer one. Create it while the component initialises.
 */
export class Query<T> {
  data = $state.raw<T>();
  error = $state.raw<unknown>();

  readonly #load: (signal: AbortSignal) => Promise<T>;
  readonly #options: Options<T>;
  #current?: AbortController;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(load: (signal: AbortSignal) => Promise<T>, options: Options<T> = {}) {
    this.#load = load;
    this.#options = options;
    $effect(() => {
      this.data = this.error = undefined;
      void this.#fetch();
      return () => this.#stop();
    });
  }

  /** Loads again, keeping the present data on show. */
  readonly reload = (): Promise<void> => untrack(() => this.#fetch());

  async #fetch(): Promise<void> {
    this.#stop();
    const { signal } = (this.#current = new AbortController());
    const outcome = await this.#load(signal).then(
      (data) => ({ data, error: undefined }),
      (error: unknown) => ({ data: this.data, error }),
    );
    if (signal.aborted) return;
    this.data = outcome.data;
    this.error = outcome.error;
    const wait = this.data !== undefined && this.#options.poll?.(this.data);
    if (wait) this.#timer = setTimeout(this.reload, this.error ? wait * 4 : wait);
  }

  #stop(): void {
    this.#current?.abort();
    clearTimeout(this.#timer);
  }
}
