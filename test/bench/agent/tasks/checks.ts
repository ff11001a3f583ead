import assert from "node:assert/strict";

export const pick = (row, names) => Object.fromEntries(names.map((name) => [name, row[name]]));

/** The rows of the pipeline's one output. */
export function only(outputs) {
  const all = Object.values(outputs);
  assert.equal(all.length, 1, "The pipeline must have one output.");
  return all[0];
}

/** Just these rows, in this order, with these values. They may hold more fields. */
export function holds(rows, expected) {
  assert.ok(rows, "An output is missing.");
  assert.deepEqual(
    rows.map((row) => pick(row, Object.keys(expected[0]))),
    expected,
  );
}

/** Just these rows, with just these fields. */
export const equals = (rows, expected) => assert.deepEqual(rows, expected);

/** For a value whose field the request does not name. */
export const somewhere = (value, wanted) =>
  value !== null && typeof value === "object"
    ? Object.values(value).some((inner) => somewhere(inner, wanted))
    : typeof value === "string" && value.includes(wanted);

/** `add_node` mutations for `[id, op, params?, from?]` entries. A node follows the one before it unless it names another. */
export const nodes = (...entries) =>
  entries.map(
    ([
      id,
      op,
      params = {},
      from = op === "dataset" ? undefined : entries[entries.findIndex(([each]) => each === id) - 1]?.[0],
    ]) => ({
      type: "add_node",
      id,
      op,
      params,
      from,
    }),
  );

export const source = (dataset) => [dataset, "dataset", { dataset }];
