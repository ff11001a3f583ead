import { z } from "zod";
import { parsePath, readPath, type Step } from "../../fields/path.ts";
import { findField, nullable, type Field, type Schema } from "../../fields/types.ts";
import { setField, type Row } from "../../fields/values.ts";
import { operator, type ParamsOf } from "../../pipeline/operator.ts";
import { advanced, field } from "../../pipeline/params.ts";
import { distinctNames } from "./columns.ts";

const params = {
  fields: z
    .array(field("An object.", { kinds: ["object"] }))
    .min(1)
    .max(100)
    .optional()
    .describe("The objects to flatten. By default, all."),
  prefix: z.boolean().default(true).describe("If false, a field keeps only its last name: `stars`, not `meta_stars`."),
  separator: advanced(z.string().max(5).default("_").describe("What joins the names.")),
};

function leavesOf(schema: Schema, above: Step[]): (Field & { steps: Step[] })[] {
  return schema.flatMap(({ name, type }) => {
    const steps = [...above, name];
    if (type.kind !== "object" || type.fields.length === 0) return { name, type, steps };
    return leavesOf(type.fields, steps).map((leaf) => (type.nullable ? { ...leaf, type: nullable(leaf.type) } : leaf));
  });
}

const columnsOf = ({ fields, prefix, separator }: ParamsOf<typeof params>, schema: Schema) =>
  schema.flatMap((top) => {
    if (fields && !fields.includes(top.name)) return { ...top, steps: [top.name] };
    return leavesOf([top], []).map((leaf) => (prefix ? { ...leaf, name: leaf.steps.join(separator) } : leaf));
  });

export const flatten = operator({
  name: "flatten",
  family: "structure",
  summary: "Brings nested fields to the top: meta.stars becomes meta_stars.",
  details:
    "It goes through every level. Lists and files stay whole, and a null object gives a null for each of its fields.",
  params,
  schema(given, shaping) {
    for (const path of given.fields ?? []) {
      const [top, inner] = parsePath(path, shaping.input);
      if (inner !== undefined)
        shaping.wrong("fields", `Name a top-level field, such as \`${top}\`, or bring this one up with \`rename\`.`);
      else if (findField(shaping.input, path)?.kind === "mixed")
        shaping.wrong("fields", `The fields of \`${path}\` are not known: pick them with \`derive\`.`);
    }
    const fields = columnsOf(given, shaping.input).map(({ name, type }) => ({ name, type }));
    return distinctNames(fields, shaping, given.prefix ? "separator" : "prefix", "`rename` one first");
  },
  example: {
    params: {},
    input: [{ id: 1, meta: { stars: 5, shop: { city: "Leeds" } } }],
    output: [{ id: 1, meta_stars: 5, meta_shop_city: "Leeds" }],
  },
  logic(given, { input }) {
    const columns = columnsOf(given, input);
    return {
      kind: "rule",
      row(row) {
        const result: Row = {};
        for (const { name, steps } of columns) setField(result, name, readPath(row, steps));
        return result;
      },
    };
  },
});
