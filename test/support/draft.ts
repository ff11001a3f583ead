import fc from "fast-check";
import { listOf, NUMBER, objectOf, TEXT, IMAGE, withFields } from "../../worker/fields/types.ts";
import { operators } from "../../worker/operators/index.ts";
import { Draft } from "../../worker/pipeline/draft.ts";
import { batchShape } from "../../worker/pipeline/mutations.ts";
import { Refusal } from "../../worker/pipeline/refusal.ts";

export const catalog = {
  datasets: [
    {
      name: "reviews",
      rows: 9,
      fields: withFields([], { text: TEXT, meta: objectOf({ stars: NUMBER }), tags: listOf(TEXT) }),
    },
    { name: "photos", rows: 2, fields: withFields([], { text: TEXT, photo: IMAGE }) },
  ],
  models: [{ name: "main", capabilities: ["text"] }],
};

export const rules = { operators, catalog };

export const sender = (client) => ({ author: { kind: "person", id: client, name: client }, client });

/** A draft over a history in memory. `edit` takes a list of mutations as a client would send it. */
export function newDraft() {
  const commits = [];
  let head = { version: 0, pipeline: { name: "Test", nodes: [], edges: [] } };
  const draft = new Draft({
    head: () => head,
    since: (version) => commits.slice(version),
    find: (id) => commits.find((commit) => commit.id === id),
    append(commit, pipeline) {
      commits.push(commit);
      head = { version: commit.version, pipeline };
    },
  });
  const edit = (mutations, { client = "a", using = rules, ...batch } = {}) =>
    draft.edit(batchShape.parse({ mutations, ...batch }), sender(client), using);
  return { draft, commits, edit, head: () => head };
}

/** The refusal that the work throws, or undefined. Any other error fails the test. */
export function refusalOf(work) {
  try {
    work();
    return undefined;
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

const id = fc.constantFrom("a", "b", "c", "d", "e", "constructor", "__proto__");
const end = fc.oneof({ weight: 9, arbitrary: id }, { weight: 1, arbitrary: id.map((name) => `${name}.right`) });
const node = fc.constantFrom(
  { op: "dataset", params: { dataset: "reviews" } },
  { op: "dataset", params: { dataset: "photos" } },
  { op: "filter", params: { where: "meta.stars > 3" } },
  { op: "filter", params: {} },
  { op: "derive", params: { fields: { size: "text.length" } } },
  { op: "select", params: { fields: ["text"] } },
  { op: "join", params: { on: ["text"] } },
  { op: "union", params: {} },
  { op: "output", params: {} },
);
const params = fc.constantFrom(
  { where: "size > 1" },
  { where: "text != ''" },
  { where: null },
  { dataset: "photos" },
  { fields: ["text", "tags"] },
);
const typed = (type, fields) => fc.record(fields, { noNullPrototype: true }).map((value) => ({ type, ...value }));

/** Mutations over a few names, so that many of them apply and many collide. */
export const anyMutation = fc.oneof(
  {
    weight: 6,
    arbitrary: fc
      .tuple(id, node, fc.option(id, { nil: undefined, freq: 2 }))
      .map(([name, rest, from]) => ({ type: "add_node", id: name, ...rest, from })),
  },
  { weight: 4, arbitrary: typed("connect", { from: id, to: end }) },
  { weight: 3, arbitrary: typed("set_params", { id, params }) },
  { weight: 1, arbitrary: typed("disconnect", { from: id, to: end }) },
  { weight: 1, arbitrary: typed("remove_node", { id }) },
  {
    weight: 1,
    arbitrary: typed("move_node", {
      id,
      position: fc.record({ x: fc.nat(9), y: fc.nat(9) }, { noNullPrototype: true }),
    }),
  },
  { weight: 1, arbitrary: typed("label_node", { id, label: fc.constantFrom("One", "Two", null) }) },
  { weight: 1, arbitrary: typed("rename_node", { id, to: id }) },
);

export const anyBatch = fc.array(anyMutation, { minLength: 1, maxLength: 2 });
