import { stringEnd } from "./json-text.ts";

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

const QUOTE_OR_NUMBER = /"|-?\d[\d.eE+-]{4,}/g;

/** Writes `[1e999,n]` for the nth exact number. Nothing else reads as Infinity, since such a number is exact itself. */
function markExact(text: string, found: ExactNumber[]): string {
  const pieces: string[] = [];
  let from = 0;
  for (let at = 0; at >= 0;) {
    QUOTE_OR_NUMBER.lastIndex = at;
    const match = QUOTE_OR_NUMBER.exec(text);
    if (!match) break;
    const [token] = match;
    at = token === '"' ? stringEnd(text, match.index) : match.index + token.length;
    const number = mayHoldExact(token) && numberFrom(token);
    if (!isExact(number)) continue;
    pieces.push(text.slice(from, match.index), `[1e999,${found.push(number) - 1}]`);
    from = at;
  }
  return [...pieces, text.slice(from)].join("");
}

function unmark(value: Value, found: ExactNumber[]): Value {
  if (Array.isArray(value)) {
    if (value[0] === Infinity) return found[value[1] as number] as ExactNumber;
    for (let at = 0; at < value.length; at++) value[at] = unmark(value[at] as Value, found);
  } else if (isObject(value)) for (const name in value) value[name] = unmark(value[name] as Value, found);
  return value;
}

/** `JSON.parse` that loses no digits. A reviver is told them too, but takes several times the memory of the values. */
export function parseJson<T = Value>(text: string): T {
  if (!mayHoldExact(text)) return JSON.parse(text) as T;
  const found: ExactNumber[] = [];
  try {
    const value = JSON.parse(markExact(text, found)) as Value;
    return (found.length > 0 ? unmark(value, found) : value) as T;
  } catch (error) {
    // Throws the same fault, with its place in the text as it was given.
    JSON.parse(text);
    throw error;
  }
}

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
