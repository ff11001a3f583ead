import type { Field } from "#worker/fields/types.ts";
import { getField, isExact, isFile, isObject, type FileRef, type Value } from "#worker/fields/values.ts";
import { urlOf } from "../api/client.ts";
import { session } from "../session.ts";
import type { Entry } from "./entries.svelte.ts";

const GLIMPSE = 400;

export const fileUrl = ({ $file: key, name }: FileRef): string =>
  urlOf("GET W/file", { workspace: session.workspace.id, key, name });

/** The start of a value on one line, which costs the same however large the value is. */
export function glimpse(value: Value, room = GLIMPSE): string {
  if (typeof value === "string") return value.slice(0, room);
  if (isExact(value)) return value.rawJSON;
  if (isFile(value)) return value.name;
  if (!Array.isArray(value) && !isObject(value)) return String(value);
  const parts: string[] = [];
  for (const [name, item] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    if (room <= 0) break;
    const text = typeof item === "string" ? JSON.stringify(glimpse(item, room)) : glimpse(item, room - 2);
    parts.push(typeof name === "string" ? `${name}: ${text}` : text);
    room -= text.length + 2;
  }
  return Array.isArray(value) ? `[${parts.join(", ")}]` : `{${parts.join(", ")}}`;
}

export function changeIn({ row, before }: Entry, field: string): "added" | "changed" | undefined {
  if (!before || !Object.hasOwn(row, field)) return undefined;
  if (!Object.hasOwn(before, field)) return "added";
  return JSON.stringify(getField(row, field)) === JSON.stringify(getField(before, field)) ? undefined : "changed";
}

/** Pixels for a column, from its name and from how long its values tend to be. */
export function widthOf({ name, type }: Field, sample: Entry[]): number {
  // A CJK character is about as wide as two others.
  const lengths = sample.map(({ row }) => glimpse(getField(row, name)).replace(/[\u2e80-\ud7af]/g, "..").length);
  const typical = lengths.toSorted((a, b) => a - b)[Math.floor(lengths.length * 0.9)] ?? 12;
  const content = type.kind === "image" ? 60 : typical <= 28 ? typical * 8.6 : Math.min(280, 170 + typical);
  return Math.round(Math.max(content, Math.min(240, name.length * 7.5 + 56)) + 26);
}
