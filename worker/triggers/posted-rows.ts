import { z } from "zod";
import { inferSchema, TooComplex } from "../fields/infer.ts";
import { formatPath } from "../fields/path.ts";
import { findField, nullable, type Schema } from "../fields/types.ts";
import { isObject, type Row } from "../fields/values.ts";
import { parseInput, parseJsonInput } from "../pipeline/input.ts";
import type { Problem } from "../pipeline/problems.ts";
import { Refusal } from "../pipeline/refusal.ts";

export const MOST_ROWS = 100_000;

const bodyShape = z.object({
  rows: z.array(z.custom<Row>(isObject, "A row is a JSON object")).max(MOST_ROWS).optional(),
});

/** The rows of a post, or nothing if it carries none, in which case the run reads the stored dataset. */
export function rowsIn(text: string): Row[] | undefined {
  if (!/^\s*([[{]|$)/.test(text))
    throw new Refusal(400, "bad_json", 'Send JSON such as `{"rows": [{…}, …]}`, or a file with `?filename=`.');
  const body = text.trim() ? parseJsonInput(text) : {};
  // Taking a slip for "no rows" would run, and pay for, the whole stored dataset.
  if (!isObject(body) || (!("rows" in body) && Object.keys(body).some((key) => /^rows?$/i.test(key)))) {
    throw new Refusal(422, "bad_input", 'Send rows as `{"rows": [{…}, …]}`.');
  }
  return parseInput(bodyShape, body).rows;
}

/** The pipeline's problems if its dataset had these fields. */
type Check = (fields: Schema) => Problem[];

function without(schema: Schema, [first, ...rest]: string[]): Schema {
  return schema.flatMap(({ name, type }) => {
    if (name !== first) return [{ name, type }];
    return rest.length > 0 && type.kind === "object"
      ? [{ name, type: { ...type, fields: without(type.fields, rest) } }]
      : [];
  });
}

/**
 * The fields that posted rows are held to: the stored dataset's, and any others that they bring. A row may lack a
 * field that is nullable or that the pipeline does not need. A needed field that no row has is refused.
 */
export function fieldsFor(rows: Row[], stored: Schema, check: Check): Schema {
  if (rows.length === 0) return stored;
  const lacking: Problem[] = [];
  const known = check(stored).length;

  function fit(declared: Schema, posted: Schema, above: string[]): Schema {
    const fitted = declared.map(({ name, type }) => {
      const path = [...above, name];
      const found = findField(posted, name);
      if (type.kind === "object" && found?.kind === "object")
        type = { ...type, fields: fit(type.fields, found.fields, path) };
      if (type.kind === "null" && found) return { name, type: nullable(found) };
      if (type.nullable || (found && !found.nullable)) return { name, type };
      const problems = check(without(stored, path));
      if (problems.length <= known) return { name, type: nullable(type) };
      const [node, subject] = [problems[0]?.node, formatPath(path)];
      if (!found)
        lacking.push({
          code: "unknown_field",
          severity: "wrong",
          node,
          subject,
          message: `No row has \`${subject}\`, which \`${node}\` needs.`,
        });
      return { name, type };
    });
    return [...fitted, ...posted.filter(({ name }) => !findField(declared, name))];
  }

  try {
    const fields = fit(stored, inferSchema(rows), []);
    if (lacking.length > 0)
      throw new Refusal(422, "missing_field", lacking.map(({ message }) => message).join(" "), lacking);
    return fields;
  } catch (error) {
    throw error instanceof TooComplex ? new Refusal(422, "too_complex", error.message) : error;
  }
}
