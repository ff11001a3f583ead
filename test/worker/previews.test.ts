import { expect, test } from "vitest";
import { signUp } from "../support/client.ts";
import { graph } from "../support/engine.ts";
import { ASK, modelPipeline, numbered } from "../support/model-runs.ts";

const D = ["d", "dataset", { dataset: "d" }];

async function previewOf(rows, ...nodes) {
  const owner = await signUp();
  await owner.upload("d", rows);
  const { id } = await owner.call("POST W/pipelines", graph(D, ...nodes));
  return (body = {}) => owner.call(`POST W/pipelines/${id}/preview`, body);
}

test.concurrent(
  "R10: a preview reads a prefix, links rows before and after, and marks what came from a sample",
  async () => {
    const preview = await previewOf(
      numbered(500).map((row) => ({ ...row, tags: ["a", "b"] })),
      ["each", "explode", { field: "tags" }, "d"],
      ["once", "dedup_exact", { fields: ["n"] }, "each"],
      ["sure", "assert", { min_rows: 500 }, "once"],
      ["out", "output", {}, "sure"],
    );
    const { status, sources, nodes } = await preview({ rows: 3 });
    expect({ status, sources }).toEqual({ status: "succeeded", sources: { d: { read: 3, total: 500 } } });
    expect(nodes.each).toMatchObject({ in: 3, out: 6, fromSample: false });
    expect(nodes.each.after[3]).toMatchObject({ row: { n: 1, tags: "b" }, parents: [nodes.each.before[1].id] });
    expect(nodes.once).toMatchObject({ dropped: 3, fromSample: true, notChecked: false });
    expect(nodes.once.droppedRows[0].reason).toBe("Duplicate of row 1.");
    expect(nodes.sure).toMatchObject({ state: "done", notChecked: true });
    expect(nodes.out).toMatchObject({ out: 3, fromSample: true });

    const upTo = await preview({ nodes: ["each"], show: 2 });
    expect(Object.keys(upTo.nodes)).toEqual(["d", "each"]);
    expect([upTo.nodes.d.after.length, upTo.nodes.each.after.length, upTo.nodes.each.out]).toEqual([0, 2, 40]);
    await expect(preview({ nodes: ["eech"] })).rejects.toThrow("each");
  },
);

test.concurrent(
  "P4: an unfinished or failing node holds up only what is below it, and still shows its input",
  async () => {
    const preview = await previewOf(
      numbered(5),
      ["unset", "filter", {}, "d"],
      ["below", "output", {}, "unset"],
      ["sure", "assert", { each: "n < 3" }, "d"],
      ["fine", "filter", { where: "n > 2" }, "d"],
      ["loose", "union"],
    );
    const { status, reason, problems, nodes } = await preview();
    expect({ status, reason }).toMatchObject({ status: "failed", reason: { node: "sure" } });
    expect(problems.map(({ node }) => node)).toEqual(["unset", "loose"]);
    expect(Object.values(nodes).map(({ state }) => state)).toEqual([
      "done",
      "blocked",
      "blocked",
      "failed",
      "done",
      "blocked",
    ]);
    expect([nodes.unset.before.length, nodes.sure.before.length, nodes.fine.out]).toEqual([5, 5, 2]);
  },
);

test.concurrent(
  "E5: models can be called, read from the cache alone or skipped, and a run reuses the calls",
  async () => {
    const { owner, standIn, P, run } = await modelPipeline({ rows: numbered(30), nodes: [ASK] });
    const preview = async (body, who = owner) => (await who.call(`POST ${P}/preview`, body)).nodes;
    expect(await preview({ models: "skip" })).toMatchObject({ ask: { state: "skipped" }, out: { state: "skipped" } });
    expect((await preview({ models: "cached" })).ask).toMatchObject({ state: "done", pending: 20, out: 0, failed: 0 });
    expect(standIn.calls).toHaveLength(0);

    const { ask } = await preview({ rows: 4 });
    expect(ask).toMatchObject({ out: 4, usage: { calls: 4 } });
    expect(ask.exchanges[2]).toMatchObject({ row: ask.before[2].id, exchange: { reply: { text: "echo: row 2" } } });
    const viewer = await owner.withKey({ role: "viewer" });
    expect((await preview({ models: "cached" }, viewer)).ask).toMatchObject({ out: 4, pending: 16 });
    await expect(preview({}, viewer)).rejects.toThrow("403");
    expect((await run()).calls).toHaveLength(26);
  },
);

test.concurrent("R6: a preview of rows that grow large takes fewer of them", async () => {
  const row = { text: "x".repeat(20_000), parts: Array.from({ length: 100 }, (_, n) => n) };
  const preview = await previewOf(Array(20).fill(row), ["each", "explode", { field: "parts" }, "d"]);
  expect(await preview({ show: 1 })).toMatchObject({
    status: "succeeded",
    sources: { d: { read: 5 } },
    nodes: { each: { out: 500 } },
  });
});
