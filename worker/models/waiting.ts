/** Resolves after the time, or rejects with the signal's reason. */
export function sleep(milliseconds: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = () => {
      clearTimeout(timer);
      reject(signal?.reason);
    };
    const timer = setTimeout(() => {
      signal?.removeEventListener("abort", abort);
      resolve();
    }, milliseconds);
    signal?.addEventListener("abort", abort, { once: true });
  });
}

/** Milliseconds before another try, after so many that failed: doubling from about a third of a second to about 5 s. */
export const backoff = (failures: number): number =>
  Math.min(250 * 2 ** (failures - 1), 4000) * (1 + Math.random() / 3);
