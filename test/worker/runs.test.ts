import { beforeAll, expect, test } from "vitest";
import { chain, signUp } from "../support/client.ts";

let owner;
beforeAll(async () => {
  owner = await signUp();
});

test("R2: a run accounts for every row at every node", async () => {
  await owner.upload("notes", [
    { n: 1, text: "a" },
    { n: 2, text: "b" },
    { n: null, text: "c" },
    { n: 3, text: "b" },
    { n: 4, text: "d" },
  ]);
  const { id } = await owner.call(
    "POST W/pipelines",
    chain(
      ["notes", "dataset", { dataset: "notes" }],
      ["big", "filter", { where: "n > 1" }],
      ["once", "dedup_exact", { fields: ["text"] }],
      ["top", "sort", { by: ["n"], descending: true }],
      ["out", "output"],
    ),
  );
  const run = await owner.run(id);
  expect(run.status).toBe("partial");
  expect(run.nodes.big).toMatchObject({ in: 5, out: 3, dropped: 1, failed: 1 });
  expect(await owner.rows(run.id, "out")).toEqual([
    { n: 4, text: "d" },
    { n: 2, text: "b" },
  ]);
  expect(await owner.rows(run.id, "once", "rows=dropped")).toEqual([
    { row: { n: 3, text: "b" }, reason: "Duplicate of row 1." },
  ]);
});
