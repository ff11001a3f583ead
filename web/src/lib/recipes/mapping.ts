import { formatPath, type Step } from "#worker/fields/path.ts";
import { describeType, type FieldType, type Schema } from "#worker/fields/types.ts";
import type { Item } from "../api/client.ts";
import type { Choice } from "../ui/index.ts";

export type Recipe = Item<"GET /api/recipes">;
export type DatasetSlot = Recipe["datasets"][number];
type FieldSlot = DatasetSlot["fields"][number];

const fits = ({ kind }: FieldType, slot: FieldSlot) => kind === slot.kind || (kind === "image" && slot.kind === "file");

/** The fields, nested ones too, that could fill a slot. */
export function fieldsFor(slot: FieldSlot, schema: Schema, above: Step[] = []): Choice[] {
  return schema.flatMap(({ name, type }) => {
    if (type.kind === "object") return fieldsFor(slot, type.fields, [...above, name]);
    const path = above.length > 0 ? formatPath([...above, name]) : name;
    return fits(type, slot) ? { value: path, label: path, hint: describeType(type) } : [];
  });
}

/** For each slot, the field of the same name, or else the only one that fits. */
export function guessFields({ fields }: DatasetSlot, schema: Schema): Record<string, string | undefined> {
  const guess = (slot: FieldSlot) => {
    const paths = fieldsFor(slot, schema).map(({ value }) => value);
    const alone = paths.length === 1 && fields.filter(({ kind }) => kind === slot.kind).length === 1;
    return paths.find((path) => path.toLowerCase() === slot.name) ?? (alone ? paths[0] : undefined);
  };
  return Object.fromEntries(fields.map((slot) => [slot.name, guess(slot)]));
}
