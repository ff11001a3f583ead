/** Ids, counts and codes only: never a key, a prompt or anything from a row. */
type Facts = Record<string, string | number | boolean | undefined>;

export const log = (event: string, facts: Facts = {}): void => console.log(JSON.stringify({ event, ...facts }));

/** Logs the error's class and frames. Its message can quote a row or a query's parameters, so only `DEBUG_LOG` adds it. */
export function logError(event: string, error: unknown, facts: Facts = {}): void {
  const { name, stack = "" } = error instanceof Error ? error : new Error();
  const frames = stack.split("\n").filter((line) => /^\s+at .*:\d+:\d+\)?$/.test(line));
  const message = DEBUG_LOG && error instanceof Error ? error.message.slice(0, 500) : undefined;
  console.error(JSON.stringify({ event, ...facts, error: name, message, frames: frames.map((line) => line.trim()) }));
}

const DEBUG_LOG =
  (globalThis as { process?: { env: Record<string, string | undefined> } }).process?.env.DEBUG_LOG === "true";
