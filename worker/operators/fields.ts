import { OverBudget, resetBudget } from "../fields/budget.ts";
import { parsePath, readPath, writePath } from "../fields/path.ts";
import { nullable, TEXT, withFields, type Schema } from "../fields/types.ts";
import { getField, kindOf, type Row, type Value } from "../fields/values.ts";
import { drop, Fatal, type Outcome, type RuleLogic } from "../pipeline/logic.ts";
import type { Shaping } from "../pipeline/operator.ts";
import { advanced, newField } from "../pipeline/params.ts";

export function valueAt(path: string, schema: Schema): (row: Row) => Value {
  const steps = parsePath(path, schema);
  const [name] = steps;
  return steps.length === 1 && typeof name === "string" ? (row) => getField(row, name) : (row) => readPath(row, steps);
}

export const wrongKind = (path: string, value: Value, wanted: string): Error =>
  new Error(`\`${path}\` is ${kindOf(value)} in this row, where ${wanted} is needed.`);

/** A value that is neither text nor null fails its row. */
export function textAt(path: string, schema: Schema): (row: Row) => string | null {
  const read = valueAt(path, schema);
  return (row) => {
    const value = read(row);
    if (typeof value === "string" || value === null) return value;
    throw wrongKind(path, value, "text");
  };
}

interface Rewrite {
  field: string;
  as?: string;
}

export const rewrittenAs = advanced(newField("A field for the result. By default it replaces the text.").optional());

export const rewrittenSchema = ({ field, as }: Rewrite, { input, typeOf }: Shaping): Schema =>
  as === undefined ? input : withFields(input, { [as]: typeOf(field).nullable ? nullable(TEXT) : TEXT });

/** Changes a text in place, or writes the changed text to `as`. Null stays null. */
export function rewriting({ field, as }: Rewrite, schema: Schema, change: (text: string) => string): RuleLogic {
  const read = textAt(field, schema);
  const steps = as === undefined ? parsePath(field, schema) : [as];
  return {
    kind: "rule",
    row(row) {
      const text = read(row);
      const changed = text === null ? null : change(text);
      return changed === text && as === undefined ? row : writePath(row, steps, changed);
    },
  };
}

/** Drops the rows whose text is null, or for which `objection` gives a reason. */
export function screening(field: string, schema: Schema, objection: (text: string) => string | undefined): RuleLogic {
  const read = textAt(field, schema);
  return {
    kind: "rule",
    row(row) {
      const text = read(row);
      const reason = text === null ? `\`${field}\` is null.` : objection(text);
      return reason === undefined ? row : drop(reason);
    },
  };
}

const MAX_OVERRUNS = 5;

/** For a rule that runs what a user wrote. A row that takes too much fails alone, but several in a row end the run. */
export function bounded(rule: RuleLogic["row"]): RuleLogic {
  let overruns = 0;
  return {
    kind: "rule",
    row(row, id): Outcome {
      const before = overruns;
      overruns = 0;
      resetBudget();
      try {
        return rule(row, id);
      } catch (error) {
        if (error instanceof OverBudget) overruns = before + 1;
        if (overruns >= MAX_OVERRUNS)
          throw new Fatal(`${MAX_OVERRUNS} rows in a row were stopped. ${(error as Error).message}`);
        throw error;
      }
    },
  };
}
