import { expect, test, vi } from "vitest";
import { Bucket } from "../../worker/storage/bucket.ts";

vi.mock("../../worker/storage/ids.ts", () => ({ sha256: async (bytes) => Buffer.from(bytes).toString("hex") }));

/** Refuses a second write to a key, as R2 does within a second and the local one never does. */
function filesOver(stored, down = false) {
  const BUCKET = {
    async put(key) {
      if (down || stored.has(key)) throw new Error("put: refused");
      stored.add(key);
    },
    head: async (key) => (stored.has(key) ? {} : null),
  };
  return new Bucket({ BUCKET }, "ws").files("runs/run");
}

test("equal files that are written together are both stored, and a write that stores nothing still fails", async () => {
  const [logo, files] = [new Uint8Array([1]), filesOver(new Set())];
  const [first, second] = await Promise.all(["a.png", "b.png"].map((name) => files.write(logo, name, "image/png")));
  expect(second.$file).toBe(first.$file);
  await expect(filesOver(new Set(), true).write(logo, "a.png", "image/png")).rejects.toThrow("refused");
});
