import { parseExpressionAt } from "acorn";
import type { Fault } from "../path.ts";
import { UNKNOWN, type FieldType, type Schema } from "../types.ts";
import type { Row, Value } from "../values.ts";

export function checkExpression(source: string, _schema: Schema): { type: FieldType; faults: Fault[] } {
  try {
    parseExpressionAt(source, 0, { ecmaVersion: 2025 });
    return { type: UNKNOWN, faults: [] };
  } catch (error) {
    return { type: UNKNOWN, faults: [{ code: "bad_expression", message: (error as Error).message }] };
  }
}

export function compileExpression(_source: string, _schema: Schema): (row: Row) => Value {
  throw new Error("Expressions cannot be evaluated yet.");
}

export const compileCondition = (source: string, schema: Schema) =>
  compileExpression(source, schema) as (row: Row) => boolean;

export const renameInExpression = (source: string, _from: string, _to: string): string => source;
