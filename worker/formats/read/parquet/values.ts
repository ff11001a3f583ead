import { Buffer, isUtf8 } from "node:buffer";
import type { ParquetParsers, SchemaElement } from "hyparquet";
import { DEFAULT_PARSERS } from "hyparquet/src/convert.js";
import { isExact, numberFrom, parseJson, type Row, type Value } from "../../../fields/values.ts";
import { textOf } from "../../bytes.ts";
import { imageType } from "../../images.ts";

/** ISO 8601 with every digit of the fraction, which a `Date` would cut to milliseconds. */
const timestamp = (digits: number) => (ticks: bigint) => {
  const unit = 10n ** BigInt(digits);
  const fraction = ((ticks % unit) + unit) % unit;
  const second = new Date(Number((ticks - fraction) / unit) * 1000).toJSON() as string | null;
  return second?.replace(".000", `.${String(fraction).padStart(digits, "0")}`.replace(/\.?0+$/, "")) ?? String(ticks);
};

export const parsers: ParquetParsers = {
  ...DEFAULT_PARSERS,
  timestampFromMilliseconds: timestamp(3),
  timestampFromMicroseconds: timestamp(6),
  timestampFromNanoseconds: timestamp(9),
  dateFromDays: (days) => (new Date(days * 86_400_000).toJSON() as string | null)?.replace(/T.*/, "") ?? String(days),
  jsonFromBytes: (bytes) => bytes && parseJson(textOf(bytes)),
  stringFromBytes: (bytes) => bytes && textOf(bytes),
};

function decimal(raw: number | bigint | Uint8Array, scale: number): Value {
  const integer =
    raw instanceof Uint8Array
      ? BigInt.asIntN(
          raw.length * 8,
          raw.reduce((sum, byte) => (sum << 8n) | BigInt(byte), 0n),
        )
      : BigInt(raw);
  const digits = String(integer < 0n ? -integer : integer).padStart(scale + 1, "0");
  const text = `${digits.slice(0, digits.length - scale)}.${digits.slice(digits.length - scale)}`.replace(/\.?0*$/, "");
  return numberFrom(`${integer < 0n ? "-" : ""}${text}`);
}

/** The fewest digits that stand for the same 32-bit float: 1.1, not 1.100000023841858. */
function shortFloat(value: number): number {
  const size = Math.abs(value);
  // A power of ten is exact up to 10^22, and so then is the quotient's rounding.
  const exponent = size > 1e-13 && size < 1e6 ? Math.floor(Math.log10(size)) : undefined;
  for (let digits = 6; digits <= 9; digits++) {
    const scale = exponent === undefined ? 0 : (POWERS[digits - 1 - exponent] as number);
    const short = scale ? Math.round(value * scale) / scale : Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return short;
  }
  return value;
}

const POWERS = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

/** What the library should take a column for, and what mends its values where the library would lose digits. */
export function leafType(element: SchemaElement): { element: SchemaElement; mend?: (value: never) => Value } {
  const { logical_type: logical, converted_type: converted, type } = element;
  if (converted === "DECIMAL" || logical?.type === "DECIMAL") {
    const scale = logical?.type === "DECIMAL" ? logical.scale : (element.scale ?? 0);
    return { element: { ...element, converted_type: undefined }, mend: (raw) => decimal(raw, scale) };
  }
  return { element, mend: type === "FLOAT" ? shortFloat : undefined };
}

/** JSON for a value of any Parquet type. Bytes become text if they are, an image by `keep`, and otherwise base64. */
export function toValue(value: unknown, keep: (bytes: Uint8Array, type: string) => Value): Value {
  if (typeof value === "string" || typeof value === "boolean" || isExact(value)) return value;
  if (typeof value === "number") return Number.isFinite(value) ? value : null;
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : numberFrom(String(value));
  if (value == null) return null;
  if (Array.isArray(value)) return value.map((item) => toValue(item, keep));
  if (value instanceof Uint8Array) {
    if (isUtf8(value)) return textOf(value);
    const type = imageType(value);
    return type ? keep(value, type) : Buffer.from(value).toString("base64");
  }
  const row: Row = { ...(value as Row) };
  for (const name in row) row[name] = toValue(row[name], keep);
  return row;
}
