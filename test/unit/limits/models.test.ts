import { expect, test } from "vitest";
import { promptFor } from "../../../worker/models/calls.ts";
import { ModelClient } from "../../../worker/models/client.ts";
import { send } from "../../../worker/models/providers/transport.ts";
import { fromBothSides, MIB, times } from "../../support/limits.ts";
import { startReceiver } from "../../support/receiver.ts";

fromBothSides([
  [
    "the images of one request",
    10 * MIB,
    "10 MiB of images",
    async (bytes) => {
      const content = [MIB, bytes - MIB].map((size) => ({ name: "a.png", type: "image/png", size }));
      const request = { messages: [{ role: "user", content }], max_tokens: 1 };
      const { turns } = await promptFor(request, {}, async ({ size }) => new Uint8Array(size));
      expect(turns[0].parts).toHaveLength(2);
    },
  ],
  [
    "the response to one call",
    32 * MIB,
    "reply is too large",
    async (size) => {
      const { url } = await startReceiver(() => ({ body: Buffer.alloc(size) }));
      expect((await (await send(url)).bytes()).length).toBe(size);
    },
  ],
]);

test.for([
  [64, 1, [64]],
  [65, 1, [64, 1]],
  [2, 50_000, [2]],
  [2, 50_001, [1, 1]],
])("%i texts of %i characters are embedded in calls of %j", async ([count, length, expected]) => {
  const calls = [];
  const client = new ModelClient(async (_, { texts }) => {
    calls.push(texts.length);
    return texts.map(() => ({ answer: { vector: [1] } }));
  });
  const texts = times(count, () => "x".repeat(length));
  expect(await client.forRow("node", "row").embed("m", texts)).toHaveLength(count);
  expect(calls).toEqual(expected);
});
