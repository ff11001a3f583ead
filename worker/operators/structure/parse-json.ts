import { resetBudget, spendOn } from "../../fields/budget.ts";
import { isObject, parseJson, type Value } from "../../fields/values.ts";
import { operator } from "../../pipeline/operator.ts";
import { textField } from "../../pipeline/params.ts";
import { textAt, wrongKind } from "../fields.ts";
import { declaredFields, declaredWriter, withDeclared } from "./declared.ts";

function read(text: string, field: string): Value {
  const json = text.trim();
  try {
    return parseJson(json.startsWith("```") && json.endsWith("```") ? json.slice(3, -3).replace(/^json/i, "") : json);
  } catch (error) {
    throw new Error(`\`${field}\` is not valid JSON: ${(error as Error).message}`, { cause: error });
  }
}

export const parseJsonText = operator({
  name: "parse_json",
  family: "structure",
  summary: "Reads JSON text, and adds the declared fields from it.",
  details:
    "A code fence around the JSON is ignored. If it is not an object, such as a list, declare one field, which takes all of it. " +
    "Broken JSON, or a value that is not as declared, fails the row. End a type with `?` to allow null or missing.",
  params: {
    field: textField("The JSON text."),
    fields: declaredFields("The name and type of each field to take from it."),
  },
  schema({ fields }, shaping) {
    if (Object.keys(fields).length === 0)
      shaping.unfinished("fields", "Add a field to `fields`: its name and its type.");
    return withDeclared(shaping.input, fields);
  },
  example: {
    params: { field: "raw", fields: { stars: "number", tags: "text[]?" } },
    input: [{ raw: '{"stars": 4}' }],
    output: [{ raw: '{"stars": 4}', stars: 4, tags: null }],
  },
  logic({ field, fields }, { input }) {
    const textOf = textAt(field, input);
    const write = declaredWriter(fields);
    const [only = "", ...others] = Object.keys(fields);
    return {
      kind: "rule",
      row(row) {
        const text = textOf(row);
        resetBudget();
        const value = text?.trim() ? spendOn(read(text, field)) : null;
        if (value === null || isObject(value)) return write(row, value ?? {});
        if (others.length > 0) throw wrongKind(field, value, "a JSON object");
        return write(row, { [only]: value });
      },
    };
  },
});
