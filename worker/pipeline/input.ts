import type { z } from "zod";
import { parseJson } from "../fields/values.ts";
import type { Problem } from "./problems.ts";
import { Refusal } from "./refusal.ts";

export const MAX_JSON_BYTES = 10 * 2 ** 20;
const MAX_DEPTH = 100;

/** Reads JSON that came from outside. Nesting is bounded, since all that walks a value recurses. */
export function parseJsonInput(text: string): unknown {
  let value: unknown;
  try {
    value = parseJson(text);
  } catch (error) {
    throw new Refusal(400, "bad_json", `This is not valid JSON: ${(error as Error).message}`);
  }
  let level = [value];
  for (let depth = 0; level.length > 0; depth++) {
    if (depth > MAX_DEPTH) throw new Refusal(413, "too_deep", `JSON may be nested at most ${MAX_DEPTH} levels deep.`);
    level = level.flatMap((each) =>
      typeof each === "object" && each !== null ? Object.values(each).filter((inner) => typeof inner === "object") : [],
    );
  }
  return value;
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
