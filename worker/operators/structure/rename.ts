import { z } from "zod";
import { parsePath, readPath } from "../../fields/path.ts";
import type { Schema } from "../../fields/types.ts";
import { setField, type Row } from "../../fields/values.ts";
import { operator } from "../../pipeline/operator.ts";
import { field, newField } from "../../pipeline/params.ts";
import { distinctNames } from "./columns.ts";
import { rowWithout, schemaWithout } from "./without.ts";

function plan(fields: Record<string, string>, schema: Schema) {
  const moves = Object.entries(fields).map(([path, to]) => ({ path, to, steps: parsePath(path, schema) }));
  const lifted = moves.filter(({ steps }) => steps.length > 1);
  const names = new Map(moves.filter(({ steps }) => steps.length === 1).map(({ steps, to }) => [steps[0], to]));
  return { names, lifted, removed: lifted.map(({ steps }) => steps) };
}

export const rename = operator({
  name: "rename",
  family: "structure",
  summary: "Renames fields: {old: new}.",
  details:
    "Fields keep their order, and a nested one moves to the top. A new name may not be that of a field which stays.",
  params: {
    fields: z
      .record(field("The present name."), newField("The new name."))
      .describe("Each present name and its new one."),
  },
  schema({ fields }, shaping) {
    if (Object.keys(fields).length === 0)
      shaping.unfinished("fields", "Add a field to `fields`: its present name and its new one.");
    const { names, lifted, removed } = plan(fields, shaping.input);
    const renamed = schemaWithout(shaping.input, removed).map(({ name, type }) => ({
      name: names.get(name) ?? name,
      type,
    }));
    const added = lifted.map(({ path, to }) => ({ name: to, type: shaping.typeOf(path) }));
    return distinctNames(
      [...renamed, ...added],
      shaping,
      "fields",
      "choose another name, or remove one first with `select`",
    );
  },
  example: {
    params: { fields: { body: "text" } },
    input: [{ id: 1, body: "Works well" }],
    output: [{ id: 1, text: "Works well" }],
  },
  logic({ fields }, { input }) {
    const { names, lifted, removed } = plan(fields, input);
    return {
      kind: "rule",
      row(row) {
        const rest = removed.length > 0 ? rowWithout(row, removed) : row;
        const result: Row = {};
        for (const name of Object.keys(rest)) setField(result, names.get(name) ?? name, rest[name] ?? null);
        for (const { to, steps } of lifted) setField(result, to, readPath(row, steps));
        return result;
      },
    };
  },
});
