import { Halted, STOPPED } from "../engine/stage.ts";
import type { Store } from "../engine/table.ts";
import { Refusal } from "../pipeline/refusal.ts";

/** How much a run writes between looks at the workspace's storage quota. */
const QUOTA_BYTES = 8 * 2 ** 20;

/** What the steps under way may still write once their run is stopped, so that they keep their finished rows. */
const GRACE_BYTES = 96 * 2 ** 20;

/** Halts a run at the quota, or soon after it is stopped, even within a step: a `join` can make one of any size. */
export function boundedStore(store: Store, assertRoom: (bytes: number) => Promise<void>, stopped: AbortSignal): Store {
  let [unasked, late] = [0, 0];
  return {
    read: store.read,
    async write(bytes) {
      if (stopped.aborted && (late += bytes.length) > GRACE_BYTES) throw new Halted(STOPPED);
      if ((unasked += bytes.length) > QUOTA_BYTES) {
        const asked = unasked;
        unasked = 0;
        await assertRoom(asked).catch((error: unknown) => {
          throw error instanceof Refusal ? new Halted({ code: "storage", message: error.message }) : error;
        });
      }
      return store.write(bytes);
    },
  };
}
