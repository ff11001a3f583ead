import type { Schema } from "#worker/fields/types.ts";
import { isObject, type Value } from "#worker/fields/values.ts";
import type { Params, PipelineNode } from "#worker/pipeline/document.ts";
import type { Problem } from "#worker/pipeline/problems.ts";
import type { NodeSchemas } from "#worker/pipeline/protocol.ts";
import type { FormSchema } from "../form/schema.ts";
import type { Operator } from "../state/graph.svelte.ts";

function brief(value: Value): string {
  if (Array.isArray(value)) return value.map(brief).join(", ");
  if (isObject(value)) {
    const entries = Object.entries(value);
    return entries.map(([name, each]) => (isObject(each) || each === "" ? name : `${name}: ${brief(each)}`)).join(", ");
  }
  return typeof value === "string" ? value.slice(0, 120) : JSON.stringify(value);
}

/** What a node is for: its author's words, else its main parameters, else its operator's summary. */
export function purposeOf({ label, params }: PipelineNode, op?: Operator): string {
  const properties = Object.entries((op?.params as FormSchema | undefined)?.properties ?? {});
  const parts = properties.flatMap(([name, { advanced, role }]) => {
    const value = params[name];
    if (value === undefined || value === false || advanced || role === "model" || role === "new_field") return [];
    return [value === true ? name : typeof value === "number" ? `${name} ${value}` : brief(value)];
  });
  return label || parts.join(" · ") || (op?.summary.replaceAll("`", "").split(/(?<=\.) /)[0] ?? "");
}

/** The fields that come out of a node and did not go in. */
export function addedFields({ inputs, outputs }: NodeSchemas): Schema {
  const arriving = new Set(Object.values(inputs).flatMap((schema) => schema?.map(({ name }) => name) ?? []));
  return (Object.values(outputs)[0] ?? []).filter(({ name }) => !arriving.has(name));
}

export function inShort({ code, message, param, subject }: Problem): string {
  if (code === "unconnected") return subject === "in" ? "Needs an input" : `Needs an input at ${subject}`;
  return code === "missing_param" ? `Needs ${param}` : message.replaceAll("`", "");
}

/** Whether the operator calls a model: always, or with these parameters. */
export function callsModel(op?: Operator, params: Params = {}): boolean {
  const { properties = {}, required = [] } = (op?.params ?? {}) as FormSchema;
  return [...required, ...Object.keys(params)].some((name) => properties[name]?.role === "model");
}
