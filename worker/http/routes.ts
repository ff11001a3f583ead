import { z } from "zod";
import type { Action } from "../actions/action.ts";
import type { ParamSchema } from "../pipeline/parameters.ts";

export function methodAndPath({ route }: Pick<Action, "route">): { method: string; path: string } {
  const [method = "", path = ""] = route.split(" ");
  return { method, path: path.replace(/^W/, "/api/workspaces/:workspace") };
}

export const takesJson = (action: Action): boolean =>
  !action.rawBody && !["GET", "DELETE"].includes(methodAndPath(action).method);

export const jsonSchemaOf = (
  shape: z.ZodType,
  io: "input" | "output",
): ParamSchema & { $defs?: Record<string, unknown> } =>
  z.toJSONSchema(shape, { io, unrepresentable: "any" }) as ParamSchema;

const inputSchemas = new WeakMap<Action, ParamSchema>();

/** Gives the text of a path or query parameter the type that the action asks for. */
export function fromText(action: Action, name: string, texts: string[]): unknown {
  const schema = inputSchemas.get(action) ?? jsonSchemaOf(action.input, "input");
  inputSchemas.set(action, schema);
  const property = schema.properties?.[name];
  return property?.type === "array"
    ? texts.map((text) => convert(text, property.items))
    : convert(texts[0] ?? "", property);
}

function convert(text: string, schema?: ParamSchema): unknown {
  const types = [schema, ...(schema?.anyOf ?? [])].flatMap((option) => option?.type ?? []);
  if (types.includes("boolean") && (text === "true" || text === "false")) return text === "true";
  if ((types.includes("integer") || types.includes("number")) && /^-?\d+(\.\d+)?$/.test(text)) return Number(text);
  return text;
}
