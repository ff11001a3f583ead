import type { Models } from "../models/contract.ts";
import { Fatal } from "../pipeline/logic.ts";
import { execute } from "./execute.ts";
import type { Workshop } from "./job.ts";
import { Ledger } from "./ledger.ts";
import type { Job } from "./plan.ts";
import type { Store } from "./table.ts";
import { Tables } from "./tables.ts";

export const NO_ROOM = "It makes too much of one row for a preview to show. A run has room for it.";

/** Keeps what is written to it in memory, and reads all else from `behind`. */
export function memoryStore(behind?: Pick<Store, "read">, room = Infinity): Store {
  const objects = new Map<string, Uint8Array>();
  return {
    read: async ([key, offset, length]) =>
      objects.get(key)?.slice(offset, offset + length) ?? behind!.read([key, offset, length]),
    async write(bytes) {
      if ((room -= bytes.length) < 0) throw new Fatal(NO_ROOM);
      const key = `memory/${objects.size}`;
      objects.set(key, bytes.slice());
      return key;
    },
  };
}

/** Runs a small job from start to end, with nothing durable about it. */
export async function runInMemory(job: Job, { models, ...rest }: Workshop & { store: Store; models: Models }) {
  const ledger = new Ledger();
  const { signal } = new AbortController();
  await execute(job, { ...rest, models: () => models, signal, step: (_stage, _index, work) => work() }, ledger);
  return { ledger, tables: new Tables(job, (sink) => ledger.parts(sink)) };
}
