const STRETCH_MS = 20;

const STRETCH_CHECKS = 2000;

let rested = 0;
let checks = 0;

/**
 * True once CPU work has gone on long enough to hold up other requests: `await rest()`. Deployed, the clock stands
 * still during such work, so the number of times that this is asked bounds it too.
 */
export const tired = (): boolean => ++checks > STRETCH_CHECKS || Date.now() - rested > STRETCH_MS;

export async function rest(): Promise<void> {
  await new Promise((resume) => setTimeout(resume, 0));
  [rested, checks] = [Date.now(), 0];
}

/** Lets at most `size` pieces of work go at once, in the order in which they were asked for. */
export function limiter(size: number): <T>(work: () => T | Promise<T>) => Promise<T> {
  const waiting: (() => void)[] = [];
  let [busy, next] = [0, 0];
  return async (work) => {
    if (busy < size) busy++;
    else await new Promise<void>((admit) => waiting.push(admit));
    try {
      return await work();
    } finally {
      if (next < waiting.length) waiting[next++]!();
      else [busy, next, waiting.length] = [busy - 1, 0, 0];
    }
  };
}

/** A function that does the work once, unless it fails. */
export function once<T>(work: () => Promise<T>): () => Promise<T> {
  let result: Promise<T> | undefined;
  return () =>
    (result ??= work().catch((error: unknown) => {
      result = undefined;
      throw error;
    }));
}
