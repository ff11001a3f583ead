import { z } from "zod";
import { compileExpression } from "../../fields/expression/index.ts";
import { withFields } from "../../fields/types.ts";
import { setField } from "../../fields/values.ts";
import { operator } from "../../pipeline/operator.ts";
import { expression, newField } from "../../pipeline/params.ts";
import { bounded } from "../fields.ts";

export const derive = operator({
  name: "derive",
  family: "structure",
  summary: "Adds or replaces fields, each from an expression.",
  details: "Every expression sees the row as it came in. To build on a derived field, add a second `derive`.",
  params: {
    fields: z
      .record(newField("The field to write."), expression("Its value."))
      .describe("Each field's name and expression."),
  },
  schema({ fields }, shaping) {
    const entries = Object.entries(fields);
    if (entries.length === 0) shaping.unfinished("fields", "Add a field to `fields`: its name and its expression.");
    return withFields(
      shaping.input,
      Object.fromEntries(entries.map(([name, source]) => [name, shaping.typeOfExpression(source)])),
    );
  },
  example: {
    params: { fields: { name: "`${first} ${last}`", mean: "(a + b) / 2" } },
    input: [{ first: "Blue", last: "Kettle", a: 4, b: 5 }],
    output: [{ first: "Blue", last: "Kettle", a: 4, b: 5, name: "Blue Kettle", mean: 4.5 }],
  },
  logic({ fields }, { input }) {
    const derived = Object.entries(fields).map(([name, source]) => ({
      name,
      valueOf: compileExpression(source, input),
    }));
    return bounded((row) => {
      const result = { ...row };
      for (const { name, valueOf } of derived) setField(result, name, valueOf(row));
      return result;
    });
  },
});
