import { z } from "zod";
import { nullable, NUMBER } from "../../fields/types.ts";
import { kindOf, setField, type Row, type Value } from "../../fields/values.ts";
import type { FoldLogic } from "../../pipeline/logic.ts";
import { operator } from "../../pipeline/operator.ts";
import { field, newField } from "../../pipeline/params.ts";
import { valueAt, wrongKind } from "../fields.ts";
import { fieldList, valuesAt } from "../whole/keys.ts";
import { distinctNames, lastName, pickedSchema } from "./columns.ts";
import { MAX_GATHERED, SUMMARIES, type Tally } from "./summaries.ts";

const summary = z.strictObject({
  fn: z.enum(Object.keys(SUMMARIES) as (keyof typeof SUMMARIES)[]).describe("What to work out."),
  of: field("The field. `count` needs none.").optional(),
});

export const aggregate = operator({
  name: "aggregate",
  family: "structure",
  summary: "One row for each group, with its `by` fields and summaries.",
  details:
    "Groups come in the order of their first rows. Without `by` there is always one row, even of no rows. Every summary skips nulls. In `sum` and `mean`, true is 1 and false 0, so the " +
    `mean of a test is its rate. \`list\` and \`distinct\` gather values, at most ${MAX_GATHERED / 1e6} million characters a group.`,
  params: {
    by: fieldList("The fields that make a group. By default, all rows are one.").optional(),
    fields: z
      .record(newField("The field to write."), summary)
      .default({ count: { fn: "count" } })
      .describe("Each summary's name, and what it works out."),
  },
  schema({ by = [], fields }, shaping) {
    const summaries = Object.entries(fields).map(([name, { fn, of }]) => {
      const { kinds, type } = SUMMARIES[fn];
      if (!of && fn !== "count") shaping.unfinished(`fields.${name}.of`, `Set \`of\`: the field to take the ${fn} of.`);
      const given = !of ? NUMBER : kinds ? shaping.expect(`fields.${name}.of`, of, kinds) : shaping.typeOf(of);
      return { name, type: type(by.length > 0 ? given : nullable(given)) };
    });
    if (by.length + summaries.length === 0) shaping.unfinished("fields", "Add a summary to `fields`.");
    return distinctNames([...pickedSchema(by, shaping), ...summaries], shaping, "fields", "choose another name");
  },
  example: {
    params: { by: ["shop"], fields: { reviews: { fn: "count" }, stars: { fn: "mean", of: "stars" } } },
    input: [
      { shop: "north", stars: 5 },
      { shop: "south", stars: 2 },
      { shop: "north", stars: 4 },
    ],
    output: [
      { shop: "north", reviews: 2, stars: 4.5 },
      { shop: "south", reviews: 1, stars: 2 },
    ],
  },
  logic({ by = [], fields }, { input }) {
    const keyNames = by.map((path) => lastName(path, input));
    const columns = Object.entries(fields).map(([name, { fn, of }]) => ({
      name,
      of,
      ...SUMMARIES[fn],
      read: of ? valueAt(of, input) : () => true,
    }));
    const logic: FoldLogic<Value[], { key: Value[]; tallies: Tally[] }> = {
      kind: "fold",
      key: valuesAt(by, input),
      part: (row) =>
        columns.map(({ of = "", read, kinds, part }) => {
          const value = read(row);
          if (value !== null && kinds && !kinds.includes(kindOf(value))) throw wrongKind(of, value, kinds.join(" or "));
          return value === null || !part ? value : part(value);
        }),
      start: (key) => ({ key: key as Value[], tallies: columns.map(({ start }) => start()) }),
      add({ tallies }, part) {
        for (const [at, value] of part.entries()) if (value !== null) tallies[at]?.add(value);
      },
      finish({ key, tallies }) {
        const row: Row = {};
        for (const [at, name] of keyNames.entries()) setField(row, name, key[at] ?? null);
        for (const [at, { name }] of columns.entries()) setField(row, name, tallies[at]?.result() ?? null);
        return row;
      },
    };
    return by.length > 0 ? logic : { ...logic, ofNothing: logic.finish(logic.start([])) as Row };
  },
});
