import { measureJson } from "../../fields/json-text.ts";
import { isObject, type Row, type Value } from "../../fields/values.ts";
import { tooLarge, unreadable } from "../contract.ts";
import { MAX_ROW_PARTS } from "../limits.ts";
import { countLines } from "../text.ts";

/** V8 gives either a position, or the ten characters on each side of the fault. */
function positionOf({ message }: SyntaxError, text: string): number {
  const [, position] = /at position (\d+)/.exec(message) ?? [];
  const [, cut, excerpt] = /, (\.\.\.)?"(.*)"(?:\.\.\.)? is not valid JSON$/s.exec(message) ?? [];
  return position ? Number(position) : excerpt && cut ? text.indexOf(excerpt) + 10 : 0;
}

function describe(error: SyntaxError, text: string, line: number): string {
  const position = positionOf(error, text);
  const bare =
    error.message.startsWith("Unexpected token") && /[:,[]\s*(NaN|-?Infinity|None|True|False)\s*[,}\]]/.exec(text)?.[1];
  const cause = bare
    ? `JSON has no \`${bare}\`, only null, true, false and finite numbers`
    : error.message.replace(/(?: in JSON)? at position.*| is not valid JSON$/s, "");
  return `Line ${line + countLines(text, position)} is not valid JSON: ${cause}.`;
}

/** The row that some JSON stands for, or a refusal that says where and why it does not (F7). */
export function parseRow(text: string, line: () => number, parse: (text: string) => Value): Row {
  if (text.length > MAX_ROW_PARTS && measureJson(text).parts > MAX_ROW_PARTS) {
    throw tooLarge(
      `Line ${line()} holds more than ${MAX_ROW_PARTS.toLocaleString("en")} lists and objects, the most for one row.`,
    );
  }
  let value: Value;
  try {
    value = parse(text);
  } catch (error) {
    throw unreadable(
      error instanceof SyntaxError ? describe(error, text, line()) : `Line ${line()} is nested too deeply.`,
    );
  }
  if (isObject(value)) return value;
  const kind = Array.isArray(value) ? "a list" : typeof value === "string" ? "text" : JSON.stringify(value);
  throw unreadable(
    `Line ${line()} holds ${kind} where a row should be. Each row is a JSON object, like {"text": "…"}.`,
  );
}
