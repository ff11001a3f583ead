import { afterEach, expect, test, vi } from "vitest";
import { Deliveries } from "../../../worker/objects/pipeline/deliveries.ts";
import { Webhooks } from "../../../worker/objects/pipeline/webhooks.ts";
import { Audit } from "../../../worker/objects/workspace/audit.ts";
import { Imports } from "../../../worker/objects/workspace/imports.ts";
import { Quotas } from "../../../worker/objects/workspace/quotas.ts";
import { deliveries } from "../../../worker/storage/tables/pipeline/triggers.ts";
import { auditLog } from "../../../worker/storage/tables/workspace/audit.ts";
import { database } from "../../support/database.ts";
import { fromBothSides, times } from "../../support/limits.ts";

const DAY = 86_400_000;

// workerd has it, and Node 24 does not.
// oxlint-disable-next-line no-extend-native
Uint8Array.prototype.toHex ??= function () {
  return Buffer.from(this).toString("hex");
};

afterEach(() => void vi.useRealTimers());

/** An object with nothing in R2, and with stand-ins for its other parts. */
const hostOf = (store, parts = {}): any => ({
  db: database(store),
  env: { BUCKET: { list: async () => ({ objects: [] }) } },
  state: { storage: { kv: Object.assign(new Map(), { put: Map.prototype.set }) } },
  timers: { set() {} },
  parts,
});

fromBothSides([
  ["the storage of a workspace", 50e9, "50 GB", (bytes) => new Quotas(hostOf("workspace")).assertRoom(bytes)],
  [
    "the runs that wait behind the ten that go",
    1000,
    "1000 runs",
    (waiting) => {
      const quotas = new Quotas(hostOf("workspace"));
      expect(times(10 + waiting, (n) => quotas.takeRunSlot(`${n}`)).indexOf(false)).toBe(10);
    },
  ],
]);

test("the audit log keeps its last 100,000 entries", () => {
  const host = hostOf("workspace");
  const entry = { author: { kind: "person", id: "a", name: "A" }, action: "test", detail: "" };
  for (const id of [1, 2, 100_000])
    host.db
      .insert(auditLog)
      .values({ id, at: 0, ...entry })
      .run();
  const audit = new Audit(host);
  audit.record(entry);
  expect(audit.list({ limit: 9 }).map(({ id }) => id)).toEqual([100_001, 100_000, 2]);
});

test("the delivery log keeps its last 10,000 entries", () => {
  const host = hostOf("pipeline", { editor: { current() {} } });
  const message = { type: "test", run: null, facts: {} };
  const sent = { ...message, notice: "n", state: "delivered", attempts: [], createdAt: 0 };
  for (const place of [1, 2, 10_000])
    host.db
      .insert(deliveries)
      .values({ place, id: `${place}`, ...sent })
      .run();
  const log = new Deliveries(host);
  const newest = log.enqueue("n", message);
  expect(log.list({ limit: 9 }).map(({ id }) => id)).toEqual([newest, "10000", "2"]);
});

test.for([
  [30 * DAY, true],
  [30 * DAY + 1, false],
])("after %i ms a post's id is remembered: %s", async ([later, remembered]) => {
  const webhooks = new Webhooks(hostOf("pipeline", { triggers: { published() {}, start() {} } }));
  vi.spyOn(webhooks, "get").mockReturnValue({ id: "hook", enabled: true, perMinute: 9 });
  vi.setSystemTime(0);
  const run = await webhooks.receive("hook", "first", Uint8Array.of());
  vi.setSystemTime(later);
  await webhooks.receive("hook", "second", Uint8Array.of());
  expect((await webhooks.receive("hook", "first", Uint8Array.of())) === run).toBe(remembered);
});

test.for([
  [DAY - 1, 1],
  [DAY, 0],
])("after %i ms, %i import is under way", async ([later, count]) => {
  const imports = new Imports(
    hostOf("workspace", { quotas: { assertRoom() {} }, datasets: { reserve() {}, onTimer() {} } }),
  );
  vi.setSystemTime(0);
  const { id } = await imports.start({ size: 1 });
  vi.setSystemTime(later);
  await imports.onTimer(id);
  expect(imports.list()).toHaveLength(count);
});
