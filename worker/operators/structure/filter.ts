import { compileCondition } from "../../fields/expression/index.ts";
import { drop } from "../../pipeline/logic.ts";
import { operator } from "../../pipeline/operator.ts";
import { condition } from "../../pipeline/params.ts";
import { bounded } from "../fields.ts";

export const filter = operator({
  name: "filter",
  family: "structure",
  summary: "Keeps the rows where a test is true.",
  details: "Ordering or arithmetic on null fails the row: write `stars != null && stars >= 4` to drop it instead.",
  params: { where: condition('The test, such as `meta.stars >= 4 && tags.includes("new")`.') },
  example: {
    params: { where: "meta.stars >= 4" },
    input: [
      { id: 1, meta: { stars: 5 } },
      { id: 2, meta: { stars: 2 } },
    ],
    output: [{ id: 1, meta: { stars: 5 } }],
  },
  logic({ where }, { input }) {
    const holds = compileCondition(where, input);
    const dropped = drop(`\`${where.length > 200 ? `${where.slice(0, 200)}…` : where}\` is false.`);
    return bounded((row) => (holds(row) ? row : dropped));
  },
});
