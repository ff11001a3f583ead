import { expect, test } from "vitest";
import { boundedStore } from "../../worker/runs/bounded-store.ts";

test("a stopped run may finish a shard, but not go on writing", async () => {
  const stop = new AbortController();
  const { write } = boundedStore({ write: async () => "key" }, async () => {}, stop.signal);
  expect(await write({ length: 2 ** 30 })).toBe("key");
  stop.abort();
  expect(await write({ length: 2 ** 22 })).toBe("key");
  await expect(write({ length: 2 ** 30 })).rejects.toMatchObject({ code: "stopped" });
});
