import { describe, expect, test } from "vitest";
import { describeSchema } from "../../../worker/fields/types.ts";
import { judgeTargets } from "../../../worker/pipeline/assist.ts";
import { catalog, newDraft, refusalOf, rules, sender } from "../../support/draft.ts";

const add = (id, op, params, from) => ({ type: "add_node", id, op, params, from });
const set = (id, params) => ({ type: "set_params", id, params });
const codes = (problems) => problems.map(({ code, node }) => `${code} at ${node}`);

function reviews() {
  const made = newDraft();
  made.edit([
    add("src", "dataset", { dataset: "reviews" }),
    add("size", "derive", { fields: { size: "text.length" } }, "src"),
    add("good", "filter", { where: "meta.stars >= 4" }, "size"),
    add("ask", "generate", { model: "main", prompt: "{{ text }} ({{ size }})", as: "reply" }, "good"),
    add("out", "output", {}, "ask"),
  ]);
  return { ...made, problemsOf: (...mutations) => refusalOf(() => made.edit(mutations)).body.problems };
}

describe("P3, P5: what is wrong is rejected, with the way to mend it", () => {
  test.for([
    ["a cycle", { type: "connect", from: "ask", to: "size" }, "cycle", "size → good → ask → size"],
    ["an unknown operator", add("n", "filtre", {}, "src"), "unknown_operator", "`filter`"],
    ["an unknown parameter", set("good", { were: "true" }), "unknown_param", "`where`"],
    ["a bad value", add("n", "length_filter", { field: "text", unit: "miles", min: 1 }, "src"), "bad_value", "words"],
    ["a misspelt nested field", set("good", { where: "meta.star > 1" }), "unknown_field", "stars"],
    ["a misspelt field in a prompt", set("ask", { prompt: "{{ txet }}" }), "unknown_field", "`text`"],
    [
      "a list used as text",
      add("n", "clean", { field: "tags", steps: ["html"] }, "src"),
      "wrong_type",
      "add `explode`",
    ],
    ["a condition that is not one", set("good", { where: "meta.stars" }), "wrong_type", "must give boolean"],
    ["E6: an unknown endpoint", set("ask", { model: "gpt" }), "unknown_model", "`main`"],
    [
      "an endpoint without embeddings",
      add("n", "embed", { model: "main", field: "text" }, "src"),
      "missing_capability",
      "embeddings",
    ],
    ["a second input", { type: "connect", from: "src", to: "good" }, "too_many_inputs", "add `union`"],
    ["an unknown port", add("n", "output", {}, "good.rest"), "unknown_port", "`good`"],
  ])("%s", ([, mutation, code, hint]) => {
    const { problemsOf, head } = reviews();
    expect(problemsOf(mutation)[0]).toMatchObject({ code, mutation: 0, message: expect.stringContaining(hint) });
    expect(head().version).toBe(1);
  });

  test("an image used as text", () => {
    const problems = reviews().problemsOf(
      add("p", "dataset", { dataset: "photos" }),
      add("n", "clean", { field: "photo", steps: ["html"] }, "p"),
    );
    expect(problems).toMatchObject([{ code: "wrong_type", node: "n", param: "field", mutation: 1 }]);
  });

  test("an edit that breaks a node far downstream", () => {
    const problems = reviews().problemsOf(set("size", { fields: { length: "text.length" } }));
    expect(problems).toMatchObject([{ code: "unknown_field", node: "ask", param: "prompt", mutation: 0 }]);
  });

  test("all problems at once, each with its mutation", () => {
    const problems = reviews().problemsOf(
      set("gone", {}),
      set("good", { where: "stars > 1" }),
      set("ask", { model: "x" }),
    );
    expect(problems.map(({ mutation, code }) => [mutation, code])).toEqual([
      [0, "unknown_node"],
      [1, "unknown_field"],
      [2, "unknown_model"],
    ]);
  });

  test("the canvas learns of a rejection before the drop", () => {
    const verdicts = judgeTargets(reviews().head().pipeline, "src", rules);
    expect(verdicts.find(({ to }) => to === "out").rejection).toBeNull();
    expect(verdicts.find(({ to }) => to === "ask").rejection).toContain("size");
  });
});

describe("P2, P4", () => {
  test("E2: branches have schemas of their own, and a union merges them", () => {
    const { edit, draft } = reviews();
    edit([
      add("other", "derive", { fields: { size: "'big'", extra: "1" } }, "src"),
      add("both", "union", {}, ["size", "other"]),
    ]);
    const { schemas } = draft.check(rules);
    expect(describeSchema(schemas.size.outputs.out)).toContain("size: number");
    expect(describeSchema(schemas.both.outputs.out)).toContain("size: mixed, extra: number?");
  });

  test("what is unfinished commits, and field checks below it wait", () => {
    const { edit } = reviews();
    const { problems } = edit([add("loose", "filter", {}), add("below", "filter", { where: "anything > 1" }, "loose")]);
    expect(codes(problems)).toEqual(["unconnected at loose", "missing_param at loose", "dead_end at below"]);
  });

  test("a removal always commits, and lists what it breaks", () => {
    expect(codes(reviews().edit([{ type: "remove_node", id: "size" }]).problems)).toEqual([
      "dead_end at src",
      "unconnected at good",
    ]);
  });

  test("a problem that was there does not block another edit, nor excuse a new one", () => {
    const { edit } = reviews();
    const [first, ...rest] = catalog.datasets;
    const using = {
      ...rules,
      catalog: { ...catalog, datasets: [{ ...first, fields: first.fields.slice(0, 1) }, ...rest] },
    };
    expect(codes(edit([set("ask", { as: "answer" })], { using }).problems)).toEqual(["unknown_field at good"]);
    expect(refusalOf(() => edit([set("ask", { prompt: "{{ tags }}" })], { using })).status).toBe(422);
  });
});

describe("P6, P7", () => {
  test("a resend applies once and gets the first reply", () => {
    const { edit, head } = reviews();
    const first = edit([add("n", "union", {})], { id: "x" });
    edit([{ type: "remove_node", id: "n" }]);
    expect(edit([add("n", "union", {})], { id: "x" })).toEqual({ version: 2, problems: first.problems });
    expect(head().version).toBe(3);
  });

  test("only another client's change to the same parameter, or its removal of the node, conflicts", () => {
    const { edit } = reviews();
    const stale = (mutation, client) => refusalOf(() => edit([mutation], { baseVersion: 1, client }))?.status;
    edit([set("ask", { as: "answer" }), { type: "remove_node", id: "out" }], { client: "b" });
    expect(stale(set("ask", { prompt: "{{ text }}" }), "a")).toBeUndefined();
    expect(stale(set("ask", { as: "mine" }), "a")).toBe(409);
    expect(stale({ type: "move_node", id: "out", position: { x: 1, y: 1 } }, "a")).toBe(409);
    expect(stale(set("ask", { as: "again" }), "b")).toBeUndefined();
  });

  test("undo is a new commit that keeps others' edits, or refuses", () => {
    const { edit, draft, head } = reviews();
    const params = (id) => head().pipeline.nodes.find((node) => node.id === id).params;
    edit([set("good", { where: "meta.stars >= 2" })]);
    edit([set("ask", { as: "answer" })], { client: "b" });
    expect(draft.undo([2], sender("a"), rules).version).toBe(4);
    expect([params("good").where, params("ask").as]).toEqual(["meta.stars >= 4", "answer"]);
    expect(refusalOf(() => draft.undo([1], sender("a"), rules)).status).toBe(409);
  });
});
