import type { FieldType, Schema } from "./types.ts";

const MAX_PARTS = 300_000;
const MAX_LEVELS = 150;
export const TOO_INTRICATE = `This gives more than ${MAX_PARTS.toLocaleString("en")} fields, counting nested ones and those at every port so far, or over ${MAX_LEVELS} levels of them. Keep fewer with \`select\`.`;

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

/** Gives a function that counts the schemas at a node's ports, and says whether all so far are too many to send. */
export function schemaCounter(): (schemas: (Schema | null)[]) => boolean {
  let parts = 0;
  return (schemas) =>
    schemas.some((fields) => {
      const type: FieldType = { kind: "object", fields: fields ?? [] };
      return fields !== null && ((parts += extentOf(type).parts) > MAX_PARTS || isTooIntricate(type));
    });
}
