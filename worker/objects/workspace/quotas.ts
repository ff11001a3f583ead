import { Refusal } from "../../pipeline/refusal.ts";
import type { WorkspaceHost } from "../workspace.ts";

const GB = 1e9;

/** The operator's limits on what one workspace stores and runs. */
export class Quotas {
  readonly #host: WorkspaceHost;

  constructor(host: WorkspaceHost) {
    this.#host = host;
  }

  usage(): Record<"storage" | "runs", { used: number; limit: number }> {
    const { env, parts } = this.#host;
    return {
      storage: { used: parts.datasets.storedBytes() + parts.runs.storedBytes(), limit: Number(env.STORAGE_QUOTA_GB ?? 100) * GB },
      runs: { used: parts.runs.active(), limit: Number(env.CONCURRENT_RUNS ?? 20) },
    };
  }

  /** Refuses when this many more bytes would not fit. */
  assertRoom(bytes: number): void {
    const { used, limit } = this.usage().storage;
    if (used + bytes <= limit) return;
    throw new Refusal(413, "storage_quota", `This workspace may store ${limit / GB} GB. Delete datasets or old runs to make room.`);
  }

  assertRunSlot(): void {
    const { used, limit } = this.usage().runs;
    if (used < limit) return;
    throw new Refusal(429, "run_quota", `This workspace may have ${limit} runs going at once. Wait for one to end, or cancel one.`);
  }
}
