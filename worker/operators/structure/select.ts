import { z } from "zod";
import { parsePath } from "../../fields/path.ts";
import { operator } from "../../pipeline/operator.ts";
import { field } from "../../pipeline/params.ts";
import { distinctNames, pickedSchema, picker } from "./columns.ts";
import { rowWithout, schemaWithout } from "./without.ts";

const paths = (description: string) => z.array(field("A field.")).min(1).max(1000).optional().describe(description);

export const select = operator({
  name: "select",
  family: "structure",
  summary: "Keeps only `fields`, or removes `drop`.",
  details:
    "Kept fields come in the order given. A nested one comes to the top under its last name: `meta.stars` gives `stars`.",
  params: { fields: paths("The fields to keep."), drop: paths("Or the fields to remove.") },
  schema({ fields, drop }, shaping) {
    if (fields && drop) shaping.wrong("drop", "Set `fields` or `drop`, not both.");
    if (fields) return distinctNames(pickedSchema(fields, shaping), shaping, "fields", "`rename` one first");
    if (!drop) shaping.unfinished("fields", "Set `fields` to keep, or `drop` to remove.");
    const dropped = (drop ?? []).map((path) => parsePath(path, shaping.input));
    if (dropped.flat().some((step) => typeof step === "number"))
      shaping.wrong("drop", "To change the items of a list, use `derive`.");
    return schemaWithout(shaping.input, dropped);
  },
  example: {
    params: { fields: ["text", "meta.stars"] },
    input: [{ id: 1, text: "Works well", meta: { stars: 5, shop: "north" } }],
    output: [{ text: "Works well", stars: 5 }],
  },
  logic({ fields, drop = [] }, { input }) {
    const dropped = drop.map((path) => parsePath(path, input));
    return { kind: "rule", row: fields ? picker(fields, input) : (row) => rowWithout(row, dropped) };
  },
});
