import type { z } from "zod";
import { measureJson } from "../fields/json-text.ts";
import { parseJson } from "../fields/values.ts";
import type { Problem } from "./problems.ts";
import { Refusal } from "./refusal.ts";

export const MAX_JSON_BYTES = 10 * 2 ** 20;
const MAX_DEPTH = 100;
/** Lists and objects. A full body of small ones would not fit in memory. */
const MAX_PARTS = 300_000;

/** Reads JSON that came from outside. Nesting is bounded, since all that walks a value recurses. */
export function parseJsonInput(text: string): unknown {
  const { parts, levels } = measureJson(text);
  if (levels > MAX_DEPTH) throw new Refusal(413, "too_deep", `JSON may be nested at most ${MAX_DEPTH} levels deep.`);
  if (parts > MAX_PARTS) {
    const most = `${MAX_PARTS.toLocaleString("en")} lists and objects`;
    throw new Refusal(413, "too_large", `JSON may hold at most ${most}. Send it in parts, or upload it as a file.`);
  }
  try {
    return parseJson(text);
  } catch (error) {
    throw new Refusal(400, "bad_json", `This is not valid JSON: ${(error as Error).message}`);
  }
}

/** Checks a request against its shape, and refuses it with every fault and its place. */
export function parseInput<Shape extends z.ZodType>(shape: Shape, input: unknown): z.output<Shape> {
  const result = shape.safeParse(input);
  if (result.success) return result.data;
  const problems = result.error.issues.slice(0, 20).map(({ path, message }): Problem => {
    const [first, index] = path;
    const mutation = first === "mutations" && typeof index === "number" ? index : undefined;
    return { code: "bad_value", severity: "wrong", param: path.join(".") || undefined, mutation, message };
  });
  const listed = problems.slice(0, 3).map(({ param, message }) => (param ? `${param}: ${message}` : message));
  throw new Refusal(422, "bad_input", listed.join("; "), problems);
}
