import { inputsOf, type Operator, type Registry } from "../../pipeline/operator.ts";
import { paramsSchema, parseParams, type ParamSchema } from "../../pipeline/parameters.ts";

const ROLE_WORDS: Record<string, string> = {
  new_field: "name",
  expression: "expr",
  field_schema: "type",
  long_text: "text",
};

const TYPE_WORDS: Record<string, string> = { string: "text", integer: "int", number: "num", boolean: "bool" };

/** A parameter's type in few characters: `field[]`, `words|chars`, `{name:expr}`. */
function typeText(schema: ParamSchema | boolean | undefined): string {
  if (typeof schema !== "object") return "any";
  if (schema.role) return ROLE_WORDS[schema.role] ?? schema.role;
  if (schema.enum || schema.const !== undefined) return (schema.enum ?? [schema.const]).join("|");
  const options = schema.anyOf ?? schema.oneOf;
  if (options) return [...new Set(options.map(typeText))].join("|");
  if (schema.type === "array") {
    const item = typeText(schema.items);
    return item.includes("|") && !item.startsWith("{") ? `(${item})[]` : `${item}[]`;
  }
  if (schema.properties) return `{${listParams(schema).join(", ")}}`;
  if (schema.type === "object") return `{${typeText(schema.propertyNames)}:${typeText(schema.additionalProperties)}}`;
  return [schema.type ?? "any"]
    .flat()
    .map((type) => TYPE_WORDS[type] ?? type)
    .join("|");
}

function paramText(name: string, schema: ParamSchema, required: boolean): string {
  const type = typeText(schema);
  const preset = JSON.stringify(schema.default)?.replaceAll('"', "");
  const shown = preset !== undefined && preset.length <= 40;
  // The name, or the default, often says the type.
  const plain = type === name || (shown && ["name", "int", "num", "bool"].includes(type));
  return `${name}${required || shown ? "" : "?"}${plain ? "" : `:${type}`}${shown ? `=${preset}` : ""}`;
}

const listParams = ({ properties = {}, required = [] }: ParamSchema): string[] =>
  Object.entries(properties)
    .filter(([, schema]) => !schema.advanced)
    .map(([name, schema]) => paramText(name, schema, required.includes(name)));

function portsText(op: Operator): string {
  const inputs = inputsOf(op).map((port) => (op.optionalInputs?.includes(port) ? `${port}?` : port));
  const outputs = op.outputs?.(parseParams(op, {})) ?? [];
  const named = [
    inputs.length > 1 && `inputs ${inputs.join(", ")}`,
    outputs.some((port) => port !== "out") && `outputs ${outputs.join(", ")}`,
  ].filter(Boolean);
  return named.length > 0 ? ` [${named.join("; ")}]` : "";
}

const signature = (op: Operator): string =>
  `${op.name}(${listParams(paramsSchema(op)).join(", ")})${portsText(op)} ${op.summary}`;

/** Every operator, a line each. */
export function describeOperators(operators: Registry): string {
  const families = Map.groupBy(operators.values(), ({ family }) => family);
  return [
    "# Operators",
    "`?` is optional and `=` a default. field: a path such as `meta.year`; name: a new field; expr: a JavaScript expression over fields; prompt: Liquid, `{{ field }}`; model: an endpoint's name; type: a JSON Schema, or `string`, `number`, `boolean`. `from: [a, b]` fills the inputs in order; an output is `node.port`. These lines are enough to build with: a wrong guess costs nothing, and is rejected with its fix.",
    ...Array.from(families.values(), (members) => members.map(signature).join("\n")),
  ].join("\n");
}

/** All there is to know of one operator. */
export function describeOperator(op: Operator): string {
  const { properties = {}, required = [] } = paramsSchema(op);
  const params = Object.entries(properties).map(([name, schema]) => {
    const preset = schema.default === undefined ? "" : ` Default: ${JSON.stringify(schema.default)}`;
    return `- ${name}${required.includes(name) ? "" : "?"} (${typeText(schema)}): ${schema.description ?? ""}${preset}`;
  });
  return [`# ${op.name}${portsText(op)}`, op.summary, op.details, ...params, `Example: ${JSON.stringify(op.example)}`]
    .filter(Boolean)
    .join("\n");
}
