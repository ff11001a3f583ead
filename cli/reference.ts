import { format } from "prettier";
import { EXPRESSION_FUNCTIONS } from "../worker/fields/expression/reference.ts";
import { FILTER_NAMES } from "../worker/fields/prompt/liquid.ts";
import type { Row } from "../worker/fields/values.ts";
import { operators } from "../worker/operators/index.ts";
import { FAMILIES, inputsOf, type Operator } from "../worker/pipeline/operator.ts";
import { paramsSchema, parseParams, type ParamSchema } from "../worker/pipeline/parameters.ts";

const ROLES: Record<string, string> = {
  new_field: "name",
  field_schema: "type",
  long_text: "text",
  model: "model endpoint",
};
const TYPES: Record<string, string> = { string: "text", array: "list" };

const markdown = (...blocks: (string | undefined)[]): Promise<string> =>
  format(blocks.filter(Boolean).join("\n\n"), { parser: "markdown" });

const code = (text: string): string => (text.includes("`") ? `\`\` ${text} \`\`` : `\`${text}\``);

/** Outside code, `<` would open a tag. */
const prose = (text = ""): string => text.replace(/(`[^`]*`)|</g, (_, span?: string) => span ?? "&lt;");

const table = (head: string[], rows: string[][]): string =>
  [head, head.map(() => "---"), ...rows]
    .map((cells) => `| ${cells.map((cell) => prose(cell).replaceAll("|", "\\|")).join(" | ")} |`)
    .join("\n");

function typeOf(schema: ParamSchema | boolean | undefined): string {
  if (typeof schema !== "object") return "any";
  if (schema.role) return ROLES[schema.role] ?? schema.role;
  if (schema.enum || schema.const !== undefined)
    return (schema.enum ?? [schema.const]).map((each) => code(String(each))).join(", ");
  const options = schema.anyOf ?? schema.oneOf;
  if (options) return options.map(typeOf).join(" or ");
  if (schema.items) return `list of ${typeOf(schema.items)}`;
  if (schema.properties)
    return `{${Object.entries(schema.properties)
      .map(([name, inner]) => `${code(name)}: ${typeOf(inner)}`)
      .join("; ")}}`;
  if (schema.additionalProperties)
    return `${schema.propertyNames?.role === "field" ? "field" : "name"} → ${typeOf(schema.additionalProperties)}`;
  return [schema.type ?? "any"]
    .flat()
    .map((type) => TYPES[type] ?? type)
    .join(" or ");
}

const rowLines = (label: string, rows: Row[] | Record<string, Row[]> | undefined): string[] =>
  Object.entries(Array.isArray(rows) ? { "": rows } : (rows ?? {})).flatMap(([port, each]) => [
    `// ${label}${port && ` (${port})`}`,
    ...each.map((row) => JSON.stringify(row)),
  ]);

function section(op: Operator): (string | undefined)[] {
  const { properties = {}, required = [] } = paramsSchema(op);
  const parameters = Object.entries(properties).map(([name, schema]) => [
    code(name),
    typeOf(schema),
    schema.default === undefined ? (required.includes(name) ? "required" : "") : code(JSON.stringify(schema.default)),
    schema.description ?? "",
  ]);
  const { params, input, replies = [], output } = op.example;
  const ports = [inputsOf(op), op.outputs?.(parseParams(op, params)) ?? ["out"]];
  const [ins, outs] = ports.map((names) => names.map(code).join(", ") || "none");
  const example = [
    "// Parameters",
    JSON.stringify(params),
    ...rowLines("In", input),
    ...replies.map((reply) => `// The model says: ${reply.replaceAll("\n", " ")}`),
    ...rowLines("Out", output),
  ];
  return [
    `### ${code(op.name)}`,
    prose(op.summary),
    prose(op.details),
    ports.join("/") === "in/out" ? undefined : `Input ports: ${ins}. Output ports: ${outs}.`,
    parameters.length > 0 ? table(["Parameter", "Type", "Default", "Meaning"], parameters) : undefined,
    ["```text", ...example, "```"].join("\n"),
  ];
}

/** `docs/operators.md`, from the registry. */
export function operatorsPage(): Promise<string> {
  const families = Object.entries(FAMILIES).map(([family, title]) => ({
    title,
    members: [...operators.values()].filter((op) => op.family === family),
  }));
  return markdown(
    "# Operators",
    "`npm run docs` writes this page from the operators' declarations, and a test runs every example. " +
      "Field paths, expressions, prompts and types are in [Expressions and prompts](expressions.md).",
    table(
      ["Family", "Operators"],
      families.map(({ title, members }) => [title, members.map(({ name }) => `[${code(name)}](#${name})`).join(", ")]),
    ),
    ...families.flatMap(({ title, members }) => [`## ${title}`, ...members.flatMap(section)]),
  );
}

/** `docs/expressions.md` with its last section, the reference, written anew. */
export function withFunctions(page: string): Promise<string> {
  const rows = [...Map.groupBy(EXPRESSION_FUNCTIONS, ({ signature }) => signature).values()].flatMap((same) =>
    same
      .slice(0, 1)
      .map(({ on, signature, about }) =>
        on === "global"
          ? [code(signature), "", about]
          : [code(`.${signature}`), same.map((each) => each.on).join(", "), about],
      ),
  );
  return markdown(
    page.split("## Reference")[0],
    "## Reference",
    `Prompt filters: ${FILTER_NAMES.map(code).join(", ")}.`,
    table(["Function or method", "Of", "Gives"], rows),
  );
}
