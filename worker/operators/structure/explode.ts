import { parsePath, writePath, type Step } from "../../fields/path.ts";
import { findField, NUMBER, withFields, type FieldType, type Schema } from "../../fields/types.ts";
import { drop } from "../../pipeline/logic.ts";
import { operator } from "../../pipeline/operator.ts";
import { advanced, field, newField } from "../../pipeline/params.ts";
import { valueAt, wrongKind } from "../fields.ts";
import { distinctNames } from "./columns.ts";
import { rowWithout, schemaWithout } from "./without.ts";

function retyped(schema: Schema, [name, ...rest]: Step[], type: FieldType): Schema {
  const outer = findField(schema, String(name));
  if (!outer) return schema;
  if (rest.length === 0) return withFields(schema, { [String(name)]: type });
  return outer.kind === "object"
    ? withFields(schema, { [String(name)]: { kind: "object", fields: retyped(outer.fields, rest, type) } })
    : schema;
}

export const explode = operator({
  name: "explode",
  family: "structure",
  summary: "A row for each item of a list; the item takes the list's place.",
  details:
    "Other fields are copied to each row. A row whose list is empty or null is dropped. For items that are objects, follow it with `flatten`.",
  params: {
    field: field("The list.", { kinds: ["list"] }),
    as: newField("A name for the item. By default, the list's.").optional(),
    index_as: advanced(newField("A field for the item's position, from 0.").optional()),
  },
  schema({ field: path, as, index_as }, shaping) {
    const steps = parsePath(path, shaping.input);
    const list = shaping.typeOf(path);
    const item = list.kind === "list" ? list.item : list;
    if (!as && steps.some((step) => typeof step === "number"))
      shaping.unfinished("as", "Set `as`: this list is inside another, so its items need a field of their own.");
    const schema = as
      ? [...schemaWithout(shaping.input, [steps]), { name: as, type: item }]
      : retyped(shaping.input, steps, item);
    return distinctNames(
      index_as ? [...schema, { name: index_as, type: NUMBER }] : schema,
      shaping,
      "as",
      "choose another name",
    );
  },
  example: {
    params: { field: "tags", as: "tag" },
    input: [
      { id: 1, tags: ["red", "small"] },
      { id: 2, tags: [] },
    ],
    output: [
      { id: 1, tag: "red" },
      { id: 1, tag: "small" },
    ],
  },
  logic({ field: path, as, index_as }, { input }) {
    const steps = parsePath(path, input);
    const read = valueAt(path, input);
    return {
      kind: "rule",
      row(row) {
        const items = read(row) ?? [];
        if (!Array.isArray(items)) throw wrongKind(path, items, "a list");
        if (items.length === 0) return drop(`\`${path}\` has no items.`);
        const rest = as ? rowWithout(row, [steps]) : row;
        return items.map((item, at) => {
          const made = writePath(rest, as ? [as] : steps, item);
          return index_as ? { ...made, [index_as]: at } : made;
        });
      },
    };
  },
});
