import fc from "fast-check";
import { expect, test } from "vitest";
import { applyAll } from "../../../worker/pipeline/apply.ts";
import { findRoute, nodeOf } from "../../../worker/pipeline/document.ts";
import { parseInput } from "../../../worker/pipeline/input.ts";
import { batchShape } from "../../../worker/pipeline/mutations.ts";
import { validate } from "../../../worker/pipeline/validate.ts";
import { anyBatch, catalog, newDraft, refusalOf, rules, sender } from "../../support/draft.ts";

const histories = fc.array(anyBatch, { minLength: 40, maxLength: 60 });
const wrongIn = (pipeline) =>
  validate(pipeline, rules.operators, catalog).problems.filter(({ severity }) => severity === "wrong");

test("P1, P3, P6: every commit is valid and can be inverted, and a refusal changes nothing", () => {
  let committed = 0;
  const property = fc.property(histories, (batches) => {
    const { edit, head, commits } = newDraft();
    for (const mutations of batches) {
      const before = head();
      const dry = refusalOf(() => edit(mutations, { dryRun: true }));
      expect(head()).toBe(before);
      const refused = refusalOf(() => edit(mutations));
      expect(refused?.body, "E4: a dry run takes the same path").toEqual(dry?.body);
      if (refused) {
        expect(head()).toBe(before);
        continue;
      }
      committed++;
      const { pipeline, version } = head();
      const commit = JSON.parse(JSON.stringify(commits.at(-1)));
      expect(version).toBe(before.version + 1);
      expect(applyAll(before.pipeline, commit.mutations).pipeline).toEqual(pipeline);
      expect(applyAll(pipeline, commit.inverse).pipeline).toEqual(before.pipeline);
      expect(pipeline.edges.filter(({ from, to }) => findRoute(pipeline.edges, nodeOf(to), nodeOf(from)))).toEqual([]);
      const removes = mutations.some(({ type }) => type === "remove_node" || type === "disconnect");
      if (!removes && wrongIn(before.pipeline).length === 0) expect(wrongIn(pipeline)).toEqual([]);
    }
  });
  fc.assert(property, { seed: 2027, numRuns: 80 });
  expect(committed).toBeGreaterThan(400);
});

test("P6: any version can be restored", () => {
  const sorted = ({ nodes, edges }) => ({ nodes: nodes.toSorted((a, b) => a.id.localeCompare(b.id)), edges });
  const property = fc.property(histories, fc.nat(), (batches, choice) => {
    const { draft, edit, head } = newDraft();
    const versions = [head().pipeline];
    for (const mutations of batches) if (!refusalOf(() => edit(mutations))) versions.push(head().pipeline);
    const version = choice % versions.length;
    expect(draft.at(version)).toEqual(versions[version]);
    draft.restore(version, sender("b"), rules);
    expect(sorted(head().pipeline)).toEqual(sorted(versions[version]));
  });
  fc.assert(property, { seed: 2028, numRuns: 60 });
});

test("no parameters of any operator crash validation", () => {
  const value = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom(
      "text",
      "tags",
      "meta",
      "meta.stars",
      "main",
      "__proto__",
      "a..b",
      "tags[",
      "{{ text",
      ["text"],
      ["meta", "meta"],
      { text: "text" },
      0,
      1,
      1e308,
    ),
  );
  for (const op of rules.operators.values()) {
    const names = Object.keys(op.params);
    const changes = fc.dictionary(fc.constantFrom("other", ...names), value, { maxKeys: 2, noNullPrototype: true });
    const property = fc.property(changes, (params) => {
      const { draft, edit } = newDraft();
      edit([{ type: "add_node", id: "src", op: "dataset", params: { dataset: "reviews" } }]);
      const from = (op.inputs ?? ["in"]).map(() => "src");
      const mutations = [{ type: "add_node", id: "n", op: op.name, params: { ...op.example.params, ...params }, from }];
      const refusal = refusalOf(() => draft.edit(parseInput(batchShape, { mutations }), sender("a"), rules));
      expect(refusal?.status ?? 422).toBe(422);
    });
    fc.assert(property, { seed: 2029, numRuns: 60 });
  }
});
