import { formatPath } from "../../fields/path.ts";
import type { Schema } from "../../fields/types.ts";
import { getField, isObject, type Row, type Value } from "../../fields/values.ts";
import { clip, dataBlock, fitLines, lines, rowLine } from "./data.ts";

const MOST_ROWS = 10;
const MOST_LABELS = 12;
const LONGEST_LABEL = 40;

/** The fields, nested ones too, that repeat a few short texts, with those texts: what a filter must spell right. */
function* labelsOf(fields: Schema, rows: Row[], above: string[] = []): Generator<[string, Value[]]> {
  for (const { name, type } of fields) {
    const values = rows.flatMap((row) => getField(row, name) ?? []);
    if (type.kind === "object") yield* labelsOf(type.fields, values.filter(isObject), [...above, name]);
    const distinct = [...new Set(values)];
    const short = distinct.every((value) => typeof value === "string" && value.length <= LONGEST_LABEL);
    if (short && distinct.length > 0 && distinct.length <= Math.min(MOST_LABELS, values.length / 2)) {
      yield [formatPath([...above, name]), distinct];
    }
  }
}

/** As many of the first rows as fit, and where that is not all of them, the labels that the rest hold. */
export function describeSample(fields: Schema, rows: Row[], total: number, most: number): string {
  const firstRows = (room: number) => {
    const texts = rows.slice(0, MOST_ROWS).map((row) => clip(rowLine(row, 160), Math.max(0, room - 30)));
    return fitLines(texts, room, () => "").filter(Boolean);
  };
  const whole = firstRows(most - 30);
  if (whole.length === total) return lines(total > 0 && "All rows:", dataBlock(whole));
  const labels = Array.from(
    labelsOf(fields, rows),
    ([path, values]) => `${path} in the first ${rows.length} rows: ${rowLine(values, 400)}`,
  );
  const listed = fitLines(labels, most / 3, () => "").filter(Boolean);
  return dataBlock([...firstRows(most - 30 - listed.join("\n").length), ...listed]);
}
