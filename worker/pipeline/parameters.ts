import { z } from "zod";
import { suggest } from "../fields/suggest.ts";
import { isObject, type Value } from "../fields/values.ts";
import type { Params } from "./document.ts";
import type { Operator } from "./operator.ts";
import type { Role } from "./params.ts";
import type { Problem } from "./problems.ts";

/** The part of JSON Schema that zod writes for parameters. */
export interface ParamSchema {
  type?: string | string[];
  description?: string;
  default?: unknown;
  enum?: unknown[];
  const?: unknown;
  properties?: Record<string, ParamSchema>;
  required?: string[];
  additionalProperties?: ParamSchema | boolean;
  propertyNames?: ParamSchema;
  items?: ParamSchema;
  anyOf?: ParamSchema[];
  oneOf?: ParamSchema[];
  role?: Role["role"];
  advanced?: boolean;
}

const schemas = new WeakMap<Operator, ParamSchema>();

/** An operator's parameters as JSON Schema, each with its role. */
export function paramsSchema(op: Operator): ParamSchema {
  const schema =
    schemas.get(op) ?? (z.toJSONSchema(z.object(op.params), { io: "input", unrepresentable: "any" }) as ParamSchema);
  schemas.set(op, schema);
  return schema;
}

export interface ReadParams {
  /** Those that are set and valid, and the defaults of those that are not set. */
  values: Record<string, unknown>;
  problems: Problem[];
  /** True when every parameter has a valid value, or may go without. */
  complete: boolean;
}

/** Checks each parameter alone, so that all problems are listed at once. */
export function readParams(op: Operator, params: Params): ReadParams {
  const values: Record<string, unknown> = {};
  const problems: Problem[] = [];
  for (const [param, type] of Object.entries(op.params)) {
    const given = params[param];
    if ([given].flat().some((each) => isObject(each) && Object.hasOwn(each, "__proto__"))) {
      // zod would leave the entry out without a word.
      const message = 'A key cannot be `__proto__`. To name a present field of that name, write `["__proto__"]`.';
      problems.push({ code: "bad_value", severity: "wrong", param, message });
      continue;
    }
    const result = z.safeParse(type, given);
    if (result.success) {
      if (result.data !== undefined) values[param] = result.data;
      continue;
    }
    const about = paramsSchema(op).properties?.[param]?.description ?? "";
    if (given === undefined) {
      problems.push({
        code: "missing_param",
        severity: "unfinished",
        param,
        message: `Set \`${param}\`. ${about}`.trim(),
      });
      continue;
    }
    for (const { path, message } of result.error.issues.slice(0, 5)) {
      const sentence = `${message.replace(/\.$/, "")}. ${about}`.trim();
      problems.push({ code: "bad_value", severity: "wrong", param: [param, ...path].join("."), message: sentence });
    }
  }
  const complete = problems.length === 0;
  const available = Object.keys(op.params);
  for (const param of Object.keys(params).filter((name) => !available.includes(name))) {
    const { hint, nearest } = suggest(param, available);
    const message = `\`${op.name}\` has no parameter \`${param}\`. ${hint}`;
    problems.push({ code: "unknown_param", severity: "wrong", param, message, available, nearest });
  }
  return { values, problems, complete };
}

/** The parameters of a valid node, with defaults filled in. */
export const parseParams = (op: Operator, params: Params): Record<string, unknown> => readParams(op, params).values;

/** Gives the text that stands in place of one that has a role. `param` is its dotted place. */
export type RoleVisitor = (text: string, role: Role, param: string) => string;

/** Visits every text with a role in a node's parameters, defaults and record keys included, and rebuilds them. */
export function mapRoles(op: Operator, params: Params, visit: RoleVisitor): Params {
  const entries = Object.entries(paramsSchema(op).properties ?? {}).flatMap(([param, schema]) => {
    const value = params[param] ?? (schema.default as Value | undefined);
    return value === undefined ? [] : [[param, mapValue(schema, value, param, visit)] as const];
  });
  return Object.fromEntries(entries);
}

function mapValue(schema: ParamSchema | boolean | undefined, value: Value, param: string, visit: RoleVisitor): Value {
  if (typeof schema !== "object") return value;
  if (schema.role && typeof value === "string") return value && visit(value, schema as Role, param);
  const branch = (schema.anyOf ?? schema.oneOf)?.find((option) => fits(option, value));
  if (branch) return mapValue(branch, value, param, visit);
  if (Array.isArray(value)) return value.map((item, i) => mapValue(schema.items, item, `${param}.${i}`, visit));
  if (!isObject(value) || schema.role) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => {
      const inner =
        schema.properties && Object.hasOwn(schema.properties, key)
          ? schema.properties[key]
          : schema.additionalProperties;
      return [
        mapValue(schema.propertyNames, key, `${param}.${key}`, visit),
        mapValue(inner, item, `${param}.${key}`, visit),
      ];
    }),
  );
}

function fits(option: ParamSchema, value: Value): boolean {
  if (option.const !== undefined || option.enum) return (option.enum ?? [option.const]).includes(value);
  if (!isObject(value)) return option.type === (Array.isArray(value) ? "array" : typeof value);
  const tags = Object.entries(option.properties ?? {}).filter(([, property]) => property.const !== undefined);
  return option.type === "object" && tags.every(([name, property]) => value[name] === property.const);
}
