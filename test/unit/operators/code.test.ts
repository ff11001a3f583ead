import { afterEach, expect, test, vi } from "vitest";
import { sandboxed } from "../../../worker/operators/code/sandbox.ts";
import { graph, runEngine } from "../../support/engine.ts";

afterEach(() => vi.restoreAllMocks());

const LONG = "const s = 'a'.repeat(3e6), t = s.slice(1) + 'a', many = { ...Array(2e4).fill(1) };";

test.each([
  "3n ** 600000n",
  "try { 3n ** 6000000n } catch {}",
  "let n = 3n; for (let i = 0; i < 18; i++) n *= n",
  "1n << 1000000n",
  "BigInt('9'.repeat(1e5))",
  "s === t",
  "s < t",
  "switch (s) { case t: }",
  "many[t]",
  "t in many",
  "new Set().has(s)",

  "(s + 'b').charCodeAt(0)",
  "`${s}b`",
  "s.startsWith(t)",
  "Number(s)",
  "try { +s } catch {}",
  "encodeURIComponent(s)",
  "({ ...many })",

  "try { s.includes('b') } catch {}",
  "/b/.test(s)",
])("a loop over `%s` is stopped while the clock stands still", async (step) => {
  const run = await sandboxed(`${LONG} for (;;) { ${step} }`);
  vi.spyOn(Date, "now").mockReturnValue(0);
  expect(() => run({}, 0)).toThrow("too many steps");
});

test.each([
  "let a = 1, b = 2\na += b\nb + a\nreturn [a, b]",
  "const a = 2; return(-a)**2 < 0",
  "const a = 2, b = { a }; return[a**3**2, b, { ...b, [a + 1]: 1 }]",
  "const { a = 1 + 2, ...rest } = { b: 2 }; return [a, rest]",
  "let out = ''; for (const c of 'ab'.repeat(5e4)) out += c; return out.length",
  "const xs = [1, 2]; let i = 0; xs[i++] **= 3; xs[i] *= 5; return [xs, i]",
  "class A { #x = 1; static has = (o) => #x in o; } return [A.has(new A()), Number.isInteger(Number('2'))]",
  "if (row.n) row.n * 2; else return String.raw`\\n${1 + 1}` // the end",
  "const o = { f() { return this.n }, n: 4 }, k = 'f'; return [o[k](), o?.[k]?.(), typeof nothing === k]",
  "function* g() { const a = 1 + (yield 1) * 2; yield a } const i = g(); i.next(); return i.next(3).value",
  "let sum = 0; for (let i = 0; i < 1e6; i++) sum += i % 7; return sum",
  `const a = 'a'; return ${"a + ".repeat(300)}a`,
  "return String(2n ** 64n % 1000n + (1n << 70n))",
  "const m = new Map([['a', [1]]]); for (const k in null); return [...m, ...new Set('aab'), (1, 2) * (3)]",
])("metering leaves the result of example %# as it is", async (body) => {
  expect((await sandboxed(body))({}, 0)).toEqual(new Function("row", body)({}));
});

test("deleting a field is refused, by the edit where that can be seen and else by the row", async () => {
  const running = (code) =>
    runEngine(graph(["d", "dataset", { dataset: "d" }], ["c", "code", { code }, "d"], ["out", "output", {}, "c"]), {
      d: [{ a: 1, secret: "x" }],
    });
  await expect(running("delete row.secret;")).rejects.toThrow("add `select` with `drop`");
  for (const code of ["for (const k of ['secret']) delete row[k]; return row;", "row.secret = undefined;"]) {
    expect(await (await running(code)).failed("c")).toMatchObject([
      { reason: expect.stringContaining("deletes `secret`") },
    ]);
  }
});
