import { beforeAll, expect, test } from "vitest";
import { chain, signUp } from "../support/client.ts";

let owner;

beforeAll(async () => {
  owner = await signUp();
  await owner.upload(
    "rows",
    [0, 1, 2].map((n) => ({ n, text: "The kettle boils quickly." })),
  );
});

async function run(op, params) {
  const { id } = await owner.call(
    "POST W/pipelines",
    chain(["rows", "dataset", { dataset: "rows" }], ["node", op, params], ["out", "output"]),
  );
  const ended = await owner.run(id);
  const failed = await owner.rows(ended.id, "node", "rows=failed");
  return { rows: await owner.rows(ended.id, "out"), reasons: failed.map(({ reason }) => reason) };
}

const values = async (code) => (await run("code", { code, fields: { x: "mixed" } })).rows.map(({ x }) => x);

test("code may be a body or a function, and may drop or multiply rows", async () => {
  expect(await values("row.x = row.n * 2;")).toEqual([0, 2, 4]);
  expect(await values("(row) => (row.n ? [{ x: 1 }, { x: row.n }] : null)")).toEqual([1, 1, 1, 2]);
  expect(await values("function change(r) { return { ...r, x: r.text.split(' ').length }; }")).toEqual([4, 4, 4]);
});

test("code reaches nothing outside its row, and leaves nothing for the next", async () => {
  const code = `
    const homes = [globalThis, Object.prototype, Math, [].map, Object.getPrototypeOf([].values())];
    const found = homes.some((home) => home.left);
    for (const home of homes) try { home.left = true; } catch {}
    return { x: [found, typeof fetch, typeof process, typeof require, typeof std].join() };`;
  expect(await values(code)).toEqual(Array(3).fill("false,undefined,undefined,undefined,undefined"));
});

test.each([
  ["while (true) try { for (;;); } catch {}", "too many steps"],
  ["/^(a+)+$/.test('a'.repeat(50) + 'b')", "too many steps"],
  ["Array(2 ** 32 - 1).includes(1)", "too many steps"],
  ["const s = 'a'.repeat(5e6); for (;;) s.includes('b')", "too many steps"],
  ["const all = []; for (;;) all.push({ n: all.length })", "MiB"],
  ["(function again() { again(); })()", "stack"],
  ["JSON.parse('['.repeat(1e5))", "stack"],
  ["return { text: 'changed' }", "not declared"],
  ["return { x: 0 / 0 }", "NaN"],
])("R3 `%s` fails its row alone", async (hostile, reason) => {
  const { rows, reasons } = await run("code", {
    code: `if (row.n == 1) { ${hostile}; } return { x: row.n };`,
    fields: { x: "number" },
  });
  expect(reasons).toEqual([expect.stringContaining(reason)]);
  expect(rows.map(({ x }) => x)).toEqual([0, 2]);
});
