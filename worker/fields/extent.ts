import type { FieldType } from "./types.ts";

const MAX_PARTS = 100_000;
const MAX_LEVELS = 150;
export const TOO_INTRICATE = `This gives more than ${MAX_PARTS.toLocaleString("en")} nested fields, or ${MAX_LEVELS} levels of them.`;

const extents = new WeakMap<object, { parts: number; levels: number }>();

function extentOf(type: FieldType): { parts: number; levels: number } {
  if (type.kind !== "list" && type.kind !== "object") return { parts: 1, levels: 0 };
  const key = type.kind === "list" ? type : type.fields;
  let extent = extents.get(key);
  if (extent) return extent;
  extents.set(key, (extent = { parts: 1, levels: 1 }));
  for (const inner of type.kind === "list" ? [{ type: type.item }] : type.fields) {
    const { parts, levels } = extentOf(inner.type);
    extent.parts += parts;
    extent.levels = Math.max(extent.levels, levels + 1);
  }
  return extent;
}

/** A type that holds another twice is twice its size, so a few such steps would make one too large to write out. */
export function isTooIntricate(type: FieldType): boolean {
  const { parts, levels } = extentOf(type);
  return parts > MAX_PARTS || levels > MAX_LEVELS;
}
