import { checkExpression } from "../fields/expression/index.ts";
import { isFault, parsePath, typeAt, type Fault } from "../fields/path.ts";
import { checkRegex } from "../fields/regex.ts";
import { suggest } from "../fields/suggest.ts";
import { checkTemplate } from "../fields/template.ts";
import { describeType, UNKNOWN, type FieldType, type Kind, type Schema } from "../fields/types.ts";
import type { Catalog } from "./catalog.ts";
import type { Role } from "./params.ts";
import type { Problem } from "./problems.ts";

export type Finding = Omit<Problem, "severity">;

/** Checks what a parameter's text refers to. Where a port's schema is not known, field checks wait (P4). */
export function checkReference(
  text: string,
  role: Role,
  schemaAt: (port?: string) => Schema | null,
  catalog: Catalog,
): Finding[] {
  const schema = schemaAt(role.role === "field" ? role.port : undefined);
  const checkable = (fault: Fault) => schema !== null || fault.code.startsWith("bad_");
  switch (role.role) {
    case "field":
      return schema ? checkField(text, schema, role.kinds, role.items).faults : [];
    case "expression": {
      const { type, faults } = checkExpression(text, schema ?? []);
      if (faults.length > 0 || !role.kinds || holds(type, role.kinds)) return faults.filter(checkable);
      const hint = role.kinds.includes("boolean")
        ? ": compare it with something, as in `score >= 3` or `name != null`"
        : "";
      return [
        {
          code: "wrong_type",
          message: `This gives ${describeType(type)}, but must give ${role.kinds.join(" or ")}${hint}.`,
        },
      ];
    }
    case "prompt":
      return checkTemplate(text, schema ?? [], role.variables).filter(checkable);
    case "regex": {
      const message = checkRegex(text);
      return message ? [{ code: "bad_value", message }] : [];
    }
    case "dataset": {
      const names = catalog.datasets.map(({ name }) => name);
      return names.includes(text) ? [] : [unknown("unknown_dataset", "dataset", text, names)];
    }
    case "model":
      return checkModel(text, role.needs, catalog);
    default:
      return [];
  }
}

/** A field of several kinds passes here, and a row that holds the wrong one fails alone. */
const holds = ({ kind }: FieldType, kinds: Kind[]): boolean =>
  kinds.includes(kind) || ["unknown", "mixed", "null"].includes(kind) || (kind === "image" && kinds.includes("file"));

export function checkField(
  path: string,
  schema: Schema,
  kinds?: Kind[],
  items?: Kind[],
): { type: FieldType; faults: Fault[] } {
  const type = typeAt(schema, parsePath(path, schema));
  if (isFault(type)) return { type: UNKNOWN, faults: [type] };
  const wanted = kinds ?? (items && ["list" as const]);
  const fits = type.kind === "list" && items ? holds(type.item, items) : !wanted || holds(type, wanted);
  if (fits) return { type, faults: [] };
  const names = [
    ...(kinds ?? []).filter((kind) => kind !== "list" || !items),
    ...(items ?? []).map((kind) => `a list of ${kind}`),
  ];
  const available = schema.filter((field) => wanted?.includes(field.type.kind)).map(({ name }) => name);
  const fitting = available.length > 0 ? ` These fit: ${available.map((name) => `\`${name}\``).join(", ")}.` : "";
  const message = `${missingStep(path, type, wanted ?? [])} It must be ${names.join(" or ")}.${fitting}`;
  return { type: UNKNOWN, faults: [{ code: "wrong_type", message, subject: path, available }] };
}

function missingStep(path: string, type: FieldType, wanted: Kind[]): string {
  const is = `\`${path}\` is ${describeType(type)}`;
  if (type.kind === "list" && !wanted.includes("list")) return `\`${path}\` is a list: add \`explode\`.`;
  if (type.kind === "object" && type.fields[0])
    return `${is}: name one of its fields, such as \`${path}.${type.fields[0].name}\`.`;
  if (type.kind === "file" && wanted.includes("text"))
    return `\`${path}\` is a file: add \`read_document\` to get its text.`;
  if (type.kind === "image")
    return `\`${path}\` is an image: describe it first, with \`generate\` on a vision endpoint.`;
  if (type.kind === "text" && wanted.includes("object")) return `${is}: if it holds JSON, add \`parse_json\`.`;
  return ["text", "number", "boolean"].includes(type.kind) ? `${is}: convert it with \`derive\`.` : `${is}.`;
}

function checkModel(name: string, needs: Extract<Role, { role: "model" }>["needs"], { models }: Catalog): Finding[] {
  const endpoint = models.find((each) => each.name === name);
  if (!endpoint) {
    const finding = unknown(
      "unknown_model",
      "model endpoint",
      name,
      models.map((each) => each.name),
    );
    return [
      models.length > 0
        ? finding
        : { ...finding, message: `${finding.message} A person can add one on the Models page.` },
    ];
  }
  if (endpoint.capabilities.includes(needs)) return [];
  const available = models.filter(({ capabilities }) => capabilities.includes(needs)).map((each) => each.name);
  const others =
    available.length > 0 ? `These do: ${available.map((each) => `\`${each}\``).join(", ")}.` : "None does yet.";
  return [
    {
      code: "missing_capability",
      subject: `${name}:${needs}`,
      available,
      message: `The model endpoint \`${name}\` does not offer ${needs}. ${others}`,
    },
  ];
}

export function unknown(code: string, what: string, name: string, available: string[]): Finding {
  const { hint, nearest } = suggest(name, available);
  return { code, subject: name, message: `There is no ${what} \`${name}\`. ${hint}`, available, nearest };
}
