import { z } from "zod";
import { inferSchema, inferType, TooComplex } from "../../fields/infer.ts";
import type { Row, Value } from "../../fields/values.ts";
import { operator } from "../../pipeline/operator.ts";
import { newField } from "../../pipeline/params.ts";
import { distinctNames } from "../structure/columns.ts";

const MAX_ROWS = 1_000_000;

const value = z.any() as z.ZodType<Value>;

function* combinations(row: Row, [list, ...others]: [string, Value[]][]): Generator<Row> {
  if (!list) return yield row;
  for (const item of list[1]) yield* combinations({ ...row, [list[0]]: item }, others);
}

export const seed = operator({
  name: "seed",
  family: "io",
  summary: "A source: the given rows, times every combination of the lists.",
  details: `The last list changes fastest. It makes at most ${MAX_ROWS.toLocaleString("en")} rows.`,
  inputs: [],
  params: {
    rows: z.array(z.record(z.string(), value)).min(1).max(10_000).optional().describe("Rows, written out."),
    combine: z
      .record(newField("A field."), z.array(value).min(1).max(10_000))
      .optional()
      .describe("Each field's name and the values that it takes."),
  },
  schema({ rows, combine = {} }, shaping) {
    const lists = Object.entries(combine);
    if (!rows && lists.length === 0)
      shaping.unfinished("combine", 'Set `rows`, or `combine` as in {"topic": ["tides", "bread"]}.');
    if (lists.length > 100) shaping.wrong("combine", "At most 100 lists can be combined.");
    if (lists.reduce((count, [, items]) => count * items.length, rows?.length ?? 1) > MAX_ROWS) {
      shaping.wrong("combine", `This would make more than ${MAX_ROWS.toLocaleString("en")} rows.`);
    }
    try {
      const fields = [...inferSchema(rows ?? []), ...lists.map(([name, items]) => ({ name, type: inferType(items) }))];
      return distinctNames(fields, shaping, "combine", "give it in `rows` or in `combine`");
    } catch (error) {
      if (!(error instanceof TooComplex)) throw error;
      shaping.wrong(rows ? "rows" : "combine", error.message);
      return [];
    }
  },
  example: {
    params: { combine: { topic: ["tides", "bread"], level: ["easy", "hard"] } },
    output: [
      { topic: "tides", level: "easy" },
      { topic: "tides", level: "hard" },
      { topic: "bread", level: "easy" },
      { topic: "bread", level: "hard" },
    ],
  },
  logic: ({ rows = [{}], combine = {} }) => ({
    kind: "source",
    rows: () => rows.values().flatMap((row) => combinations(row, Object.entries(combine))),
  }),
});
