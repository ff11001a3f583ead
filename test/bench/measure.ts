import { once } from "node:events";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

export const quantile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))];

export const median = (values: number[]) => quantile(values, 0.5);

/** The work's result, and the seconds that it took. */
export async function timed<T>(work: () => Promise<T>): Promise<[T, number]> {
  const start = performance.now();
  return [await work(), (performance.now() - start) / 1000];
}

/** What the server's workerd has used, its local R2 included. Only Linux tells. */
export function cpuSeconds(pid) {
  if (process.platform !== "linux") return NaN;
  const [workerd] = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").trim().split(" ").slice(-1);
  const [user, system] = readFileSync(`/proc/${workerd}/stat`, "utf8").split(" ").slice(13, 15);
  return (Number(user) + Number(system)) / 100;
}

export function report(name: string, figure: string, target?: string, met?: boolean): void {
  const verdict = target ? `target ${target}${met === undefined ? "" : met ? ": met" : ": MISSED"}` : "";
  console.log(`${name.padEnd(34)} ${figure.padEnd(52)} ${verdict}`.trimEnd());
}

/** Calls the Worker's V8 inspector. */
export async function inspect(port: number) {
  const targets: any = await (await fetch(`http://127.0.0.1:${port}/json`)).json();
  const socket = new WebSocket(targets.find(({ id }) => id.endsWith("sluice")).webSocketDebuggerUrl, {
    headers: { Origin: `http://127.0.0.1:${port}` },
  });
  await once(socket, "open");
  const waiting = new Map();
  socket.addEventListener("message", ({ data }) => {
    const { id, result } = JSON.parse(data);
    waiting.get(id)?.(result);
  });
  const call = (method: string, params = {}): Promise<any> =>
    new Promise((resolve) => {
      waiting.set(waiting.size + 1, resolve);
      socket.send(JSON.stringify({ id: waiting.size, method, params }));
    });
  return { call, close: () => socket.close() };
}

/** The most megabytes that the heap and its buffers came to together, read 20 times a second during the work. */
export async function peakMemory<T>(port: number, work: () => Promise<T>): Promise<[T, number]> {
  const inspector = await inspect(port);
  const result = work();
  const ended = Promise.allSettled([result]);
  let peak = 0;
  do {
    const { usedSize, backingStorageSize } = await inspector.call("Runtime.getHeapUsage");
    peak = Math.max(peak, (usedSize + backingStorageSize) / 1e6);
  } while (!(await Promise.race([ended, sleep(50)])));
  inspector.close();
  return [await result, peak];
}
