import { z } from "zod";
import { compileCondition } from "../../fields/expression/index.ts";
import type { Row } from "../../fields/values.ts";
import { Fatal } from "../../pipeline/logic.ts";
import { operator } from "../../pipeline/operator.ts";
import { condition } from "../../pipeline/params.ts";
import { fieldList, identity, valuesAt } from "./keys.ts";

function checker(source: string, holds: (row: Row) => boolean): (row: Row, id: string) => Row {
  return (row, id) => {
    let why = "is false";
    try {
      if (holds(row)) return row;
    } catch (error) {
      why = `cannot be told (${(error as Error).message})`;
    }
    const shown = JSON.stringify(row);
    throw new Fatal(`\`${source}\` ${why} for row ${id}: ${shown.length > 300 ? `${shown.slice(0, 300)}…` : shown}`);
  };
}

export const assert = operator({
  name: "assert",
  family: "structure",
  summary: "Fails the preview or run unless the rows are as stated. Put one before `output`.",
  details: "Rows pass through unchanged. A preview sees only some rows, so it leaves `min_rows` unchecked.",
  params: {
    each: condition("Must be true of every row.").optional(),
    unique: fieldList("No two rows may be equal in these fields.").optional(),
    min_rows: z.int().min(1).optional().describe("The least number of rows."),
  },
  schema({ each, unique, min_rows }, shaping) {
    if (!each && !unique && !min_rows) shaping.unfinished("each", "Set `each`, `unique` or `min_rows`.");
    return shaping.input;
  },
  example: {
    params: { each: "stars >= 1", unique: ["id"], min_rows: 1 },
    input: [{ id: 1, stars: 4 }],
    output: [{ id: 1, stars: 4 }],
  },
  logic({ each, unique, min_rows }, { input }) {
    const check = each ? checker(each, compileCondition(each, input)) : undefined;
    if (check && !unique && !min_rows) return { kind: "rule", row: check };
    const read = unique && valuesAt(unique, input);
    const enough = (least: number) => (rows: number) => {
      if (rows < least) throw new Fatal(`There must be at least ${least} rows, and there are ${rows}.`);
    };
    return {
      kind: "distinct",
      key(row, id) {
        check?.(row, id);
        return read ? identity(read(row)) : null;
      },
      repeat(first, position) {
        const names = unique?.map((name) => `\`${name}\``).join(", ");
        throw new Fatal(`Rows ${first} and ${position} are equal in ${names}, which must be unique.`);
      },
      total: min_rows ? enough(min_rows) : undefined,
    };
  },
});
