import { formatPath, type Step } from "#worker/fields/path.ts";
import type { FieldType, Kind, Schema } from "#worker/fields/types.ts";

export interface FieldPath {
  steps: Step[];
  path: string;
  type: FieldType;
}

/** Every field, each followed by those nested in it. */
export function pathsOf(schema: Schema, above: Step[] = []): FieldPath[] {
  return schema.flatMap(({ name, type }) => {
    const steps = [...above, name];
    const own = { steps, path: above.length ? formatPath(steps) : name, type };
    return type.kind === "object" ? [own, ...pathsOf(type.fields, steps)] : [own];
  });
}

const holds = ({ kind }: FieldType, kinds: Kind[]): boolean =>
  kinds.includes(kind) || kind === "mixed" || kind === "unknown" || (kind === "image" && kinds.includes("file"));

/** Whether a picker should offer the field. The server has the last word. */
export function suits(type: FieldType, kinds?: Kind[], items?: Kind[]): boolean {
  if (items && type.kind === "list") return holds(type.item, items);
  return kinds ? holds(type, kinds) : !items;
}

const isName = (step: Step): boolean => /^[\p{L}_][\p{L}\p{N}_]*$/u.test(String(step));

/** A path as an expression or a prompt writes it. */
export const reference = (steps: Step[]): string =>
  steps
    .map((step, i) => (isName(step) ? (i ? `.${step}` : step) : `${i ? "" : "row"}[${JSON.stringify(step)}]`))
    .join("");
