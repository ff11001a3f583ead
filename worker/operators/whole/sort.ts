import { z } from "zod";
import { compareValues } from "../../fields/order.ts";
import { operator } from "../../pipeline/operator.ts";
import { fieldList, valuesAt } from "./keys.ts";

export const sort = operator({
  name: "sort",
  family: "structure",
  summary: "Orders rows by fields.",
  details:
    "Nulls come last either way, and texts go by code unit, so capitals come first. Equal rows keep their order: " +
    "to mix directions, sort by the lesser field first, then by the greater.",
  params: {
    by: fieldList("The fields to order by, the most important first."),
    descending: z.boolean().default(false).describe("Puts the largest first."),
  },
  example: {
    params: { by: ["stars"], descending: true },
    input: [{ stars: 2 }, { stars: null }, { stars: 5 }],
    output: [{ stars: 5 }, { stars: 2 }, { stars: null }],
  },
  logic: ({ by, descending }, { input }) => ({
    kind: "sort",
    key: valuesAt(by, input),
    compare(a, b) {
      for (let at = 0; at < by.length; at++) {
        const [x, y] = [a[at] ?? null, b[at] ?? null];
        const gap = compareValues(x, y);
        if (gap !== 0) return descending && x !== null && y !== null ? -gap : gap;
      }
      return 0;
    },
  }),
});
