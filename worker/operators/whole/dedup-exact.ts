import { keyOf } from "../../fields/order.ts";
import { operator } from "../../pipeline/operator.ts";
import { fieldList, identity, valuesAt } from "./keys.ts";

export const dedupExact = operator({
  name: "dedup_exact",
  family: "duplicates",
  summary: "Keeps the first of the rows that are equal in the given fields.",
  details:
    'Values of any type are compared as they are: `1` is not `"1"`, and case and spaces count, so `clean` first. ' +
    "The order of an object's keys does not count, and null equals null.",
  params: { fields: fieldList("The fields to compare. By default, all.").optional() },
  example: {
    params: { fields: ["text"] },
    input: [
      { id: 1, text: "Works well" },
      { id: 2, text: "Broke in a week" },
      { id: 3, text: "Works well" },
    ],
    output: [
      { id: 1, text: "Works well" },
      { id: 2, text: "Broke in a week" },
    ],
  },
  logic({ fields }, { input }) {
    const read = fields && valuesAt(fields, input);
    return {
      kind: "distinct",
      key: read ? (row) => identity(read(row)) : (row) => keyOf(row),
      repeat: (first) => `Duplicate of row ${first}.`,
    };
  },
});
