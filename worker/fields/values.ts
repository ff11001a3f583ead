/**
 * A number that a double would change, such as a 64-bit id, kept as its digits. `JSON.stringify` writes it
 * back unchanged. It fails `structuredClone`, so rows travel between objects as JSON text.
 */
export interface ExactNumber {
  readonly rawJSON: string;
}

export type Value = string | number | boolean | null | ExactNumber | Value[] | Row;

/** The user's fields and nothing else. A missing field reads as null. Rows are never changed in place. */
export interface Row {
  [field: string]: Value;
}

/** `$file` is the key below the workspace's prefix: `<owner>/files/<sha256 of the bytes>`. */
export type FileRef = { $file: string; name: string; type: string; size: number };

const rawJson = JSON as JSON & { rawJSON(text: string): ExactNumber; isRawJSON(value: unknown): boolean };

export const isExact = (value: unknown): value is ExactNumber => typeof value === "object" && rawJson.isRawJSON(value);

/** True for any JSON object, a file reference included. */
export const isObject = (value: unknown): value is Row =>
  typeof value === "object" && value !== null && !Array.isArray(value) && !rawJson.isRawJSON(value);

export const isFile = (value: unknown): value is FileRef =>
  isObject(value) && typeof value.$file === "string" && typeof value.type === "string";

export const isImage = (value: unknown): value is FileRef => isFile(value) && value.type.startsWith("image/");

/** Reads one field by name, never from the prototype. */
export const getField = (row: Row, name: string): Value => (Object.hasOwn(row, name) ? (row[name] ?? null) : null);

/**
 * The number that JSON digits stand for. A fraction of up to 17 significant digits is a double as some program
 * printed it; anything else that a double would change is kept exact.
 */
export function numberFrom(digits: string): number | ExactNumber {
  const value = Number(digits);
  if (/^-?\d+$/.test(digits)) return Number.isSafeInteger(value) ? value : rawJson.rawJSON(digits);
  const significant = digits.replace(/e.*|\D/gi, "").replace(/^0+|(?<!0)0+$/g, "").length;
  const lost = significant > 17 || !Number.isFinite(value) || (value === 0 && significant > 0);
  return lost ? rawJson.rawJSON(digits) : value;
}

const LONG_NUMBER = /\d(?:[\d.]{15}|[eE][+-]?\d{3})/;

/** False when plain `JSON.parse` is sure to keep every number in the text. */
export const mayHoldExact = (text: string): boolean => LONG_NUMBER.test(text);

const keepDigits = (_key: string, value: unknown, context?: { source?: string }): unknown =>
  typeof value === "number" && context?.source && context.source.length > 4 ? numberFrom(context.source) : value;

/** `JSON.parse` that loses no digits. */
export const parseJson = <T = Value>(text: string): T =>
  (mayHoldExact(text) ? JSON.parse(text, keepDigits) : JSON.parse(text)) as T;

/** A value as it stands inside a text: itself if it is one, else its JSON. */
export const toText = (value: Value): string => (typeof value === "string" ? value : JSON.stringify(value));

export function kindOf(value: Value): "text" | "number" | "boolean" | "null" | "list" | "object" {
  if (typeof value === "string") return "text";
  if (typeof value === "boolean") return "boolean";
  if (typeof value === "number" || isExact(value)) return "number";
  return value === null ? "null" : Array.isArray(value) ? "list" : "object";
}

/** Writes one field of a row that is still being made. Plain assignment would lose one named `__proto__`. */
export function setField(row: Row, name: string, value: Value): void {
  if (name === "__proto__")
    Object.defineProperty(row, name, { value, enumerable: true, writable: true, configurable: true });
  else row[name] = value;
}
