import { isObject, type Row, type Value } from "../../fields/values.ts";
import { unreadable } from "../contract.ts";
import { countLines } from "../text.ts";

/** Says where and why some JSON, which begins on the given line, is broken. */
export function brokenJson(error: unknown, text: string, line: number): Error {
  if (error instanceof RangeError) return unreadable(`Line ${line} is nested too deeply.`);
  if (!(error instanceof SyntaxError)) return error as Error;
  const position = Number(/at position (\d+)/.exec(error.message)?.[1] ?? 0);
  const bare = /[:,[]\s*(NaN|-?Infinity|None|True|False)\s*[,}\]]/.exec(text)?.[1];
  const cause = /^Unexpected token/.test(error.message) && bare
    ? `JSON has no \`${bare}\`, only null, true, false and finite numbers`
    : error.message.replace(/(?: in JSON)? at position.*| is not valid JSON$/s, "");
  return unreadable(`Line ${line + countLines(text, position)} is not valid JSON: ${cause}.`);
}

export function asRow(value: Value, line: number): Row {
  if (isObject(value)) return value;
  const kind = Array.isArray(value) ? "a list" : value === null ? "null" : typeof value === "string" ? "text" : "a plain value";
  throw unreadable(`Line ${line} holds ${kind} where a row should be. Each row is a JSON object, like {"text": "…"}.`);
}
