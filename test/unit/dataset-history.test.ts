import { expect, test } from "vitest";
import { DatasetHistory, GRACE_MS, KEEP_MS } from "../../worker/objects/workspace/dataset-history.ts";
import { datasetPins } from "../../worker/storage/tables/workspace/datasets.ts";
import { database } from "../support/database.ts";

test("R1: a replaced version goes after a day, or sooner if it is far behind, but never while it is pinned", () => {
  const db = database("workspace");
  const history = new DatasetHistory(db);
  for (let version = 1; version <= 14; version++) {
    const before = history.current("d");
    if (before) history.retire(before, 0);
    history.close("ds", version, `file ${version - 1}`);
    history.open("ds", version, { id: `file ${version}`, name: "a" }, version);
    if (version === 1) history.open("ds", version, { id: "shared", name: "b" }, 0);
    const totals = { rows: 0, bytes: 0, files: 2, urls: 0, fields: [] };
    history.insert({
      id: `v${version}`,
      dataset: "ds",
      name: "d",
      version,
      ...totals,
      change: "",
      createdAt: 0,
      updatedAt: 0,
    });
  }
  db.insert(datasetPins).values({ holder: "run", version: "v2" }).run();

  expect(history.collect(GRACE_MS - 1)).toEqual({ freed: [], next: GRACE_MS });
  expect(history.collect(GRACE_MS)).toEqual({ freed: ["file 1", "file 3"], next: KEEP_MS });
  expect(history.collect(KEEP_MS).freed).toHaveLength(10);
  expect(history.latest("ds", 100).map(({ version, pins }) => [version, pins])).toEqual([
    [14, 0],
    [2, 1],
  ]);
  expect(history.files({ dataset: "ds", version: 2 }).map(({ id }) => id)).toEqual(["shared", "file 2"]);
});
