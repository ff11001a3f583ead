import { parsePath, type Step } from "../fields/path.ts";
import { suggest } from "../fields/suggest.ts";
import { TEXT, type Schema } from "../fields/types.ts";
import { renameUses } from "../pipeline/assist.ts";
import type { Catalog } from "../pipeline/catalog.ts";
import type { Pipeline, PipelineNode } from "../pipeline/document.ts";
import type { Registry } from "../pipeline/operator.ts";
import type { Rules } from "../pipeline/propose.ts";
import { Refusal } from "../pipeline/refusal.ts";
import { validate } from "../pipeline/validate.ts";
import type { Mapping, Recipe } from "./recipe.ts";

/** A workspace that holds just what the recipe asks for, under the recipe's own names. */
export const placeholders = ({ datasets, models }: Recipe): Catalog => ({
  datasets: datasets.map(({ name, fields }) => ({
    name,
    rows: 0,
    fields: fields.flatMap((field) => [
      { name: field.name, type: { kind: field.kind } },
      // A dataset of documents has this beside each file.
      ...(field.kind === "file" ? [{ name: "text", type: TEXT }] : []),
    ]),
  })),
  models: models.map(({ name, needs }) => ({ name, capabilities: ["text", needs] })),
});

/**
 * The recipe's pipeline on the user's datasets and endpoints. The nodes name the user's fields, so these keep their
 * names, but for one that the recipe would write over: that is first renamed to `source_<name>`.
 */
export function fitRecipe(recipe: Recipe, mapping: Mapping, { operators, catalog }: Rules): Pipeline {
  assertKnown("dataset", mapping.datasets, recipe.datasets);
  assertKnown("model endpoint", mapping.models, recipe.models);
  const pipeline: Pipeline = structuredClone({ name: recipe.title, nodes: recipe.nodes, edges: recipe.edges });
  const own = placeholders(recipe);
  const written = writtenFields(pipeline, operators, own);
  const added: [after: string, node: PipelineNode][] = [];

  for (const slot of own.datasets) {
    const source = pipeline.nodes.find(({ op, params }) => op === "dataset" && params.dataset === slot.name);
    const chosen = mapping.datasets[slot.name];
    if (!source || !chosen) continue;
    assertKnown("field", chosen.fields, slot.fields);
    const schema = catalog.datasets.find(({ name }) => name === chosen.dataset)?.fields ?? [];
    const uses = slot.fields.map((field) => ({
      field,
      name: field.name,
      steps: parsePath(chosen.fields[field.name] ?? field.name, schema),
    }));
    const nested = uses.filter(({ steps }) => steps.length > 1);
    const aside = namesAside(schema, new Set([...written, ...nested.map(({ name }) => name)]));
    const headOf = ([head]: Step[]): string => aside.get(String(head)) ?? String(head);

    const rename = (field: Schema[number], to: string): void => {
      const mutations = renameUses(pipeline, source.id, field.name, to, { operators, catalog: own });
      const changes = new Map(
        mutations.filter((each) => each.type === "set_params").map(({ id, params }) => [id, params]),
      );
      pipeline.nodes = pipeline.nodes.map((node) => ({ ...node, params: { ...node.params, ...changes.get(node.id) } }));
      field.name = to;
    };
    // By way of a free name, since two fields may swap theirs.
    const direct = uses.filter(({ name, steps }) => steps.length === 1 && headOf(steps) !== name);
    for (const { field } of direct) rename(field, `mapped_${field.name}_`);
    for (const { field, steps } of direct) rename(field, headOf(steps));

    if (nested.length > 0) {
      const fields = Object.fromEntries(
        nested.map(({ name, steps }) => [name, expressionFor(headOf(steps), steps.slice(1))]),
      );
      added.push([
        source.id,
        { id: `${source.id}_fields`, op: "derive", params: { fields }, label: "Lift nested fields" },
      ]);
    }
    if (aside.size > 0) {
      const params = { fields: Object.fromEntries(aside) };
      added.push([
        source.id,
        { id: `${source.id}_aside`, op: "rename", params, label: "Keep fields that would be replaced" },
      ]);
    }
  }

  for (const { params } of pipeline.nodes) {
    const chosen = {
      dataset: mapping.datasets[String(params.dataset)]?.dataset,
      model: mapping.models[String(params.model)],
    };
    for (const [param, name] of Object.entries(chosen)) {
      if (name) params[param] = name;
      else delete params[param];
    }
  }
  for (const [after, node] of added) insertAfter(pipeline, after, node);
  return pipeline;
}

function assertKnown(what: string, given: object, slots: { name: string }[]): void {
  const names = slots.map(({ name }) => name);
  const odd = Object.keys(given).find((name) => !names.includes(name));
  if (odd !== undefined)
    throw new Refusal(422, "bad_mapping", `The recipe has no ${what} \`${odd}\`. ${suggest(odd, names).hint}`);
}

function writtenFields(pipeline: Pipeline, operators: Registry, catalog: Catalog): string[] {
  const namesAt = (ports: Record<string, Schema | null>): string[] =>
    Object.values(ports).flatMap((schema) => schema?.map(({ name }) => name) ?? []);
  return Object.values(validate(pipeline, operators, catalog).schemas).flatMap(({ inputs, outputs }) =>
    Object.keys(inputs).length === 0 ? [] : namesAt(outputs).filter((name) => !namesAt(inputs).includes(name)),
  );
}

function namesAside(schema: Schema, written: Set<string>): Map<string, string> {
  const taken = new Set([...written, ...schema.map(({ name }) => name)]);
  const free = (name: string): string => (taken.has(name) ? free(`source_${name}`) : (taken.add(name), name));
  return new Map(schema.filter(({ name }) => written.has(name)).map(({ name }) => [name, free(name)]));
}

const expressionFor = (head: string, rest: Step[]): string =>
  `row[${JSON.stringify(head)}]${rest.map((step) => `?.[${JSON.stringify(step)}]`).join("")}`;

function insertAfter({ nodes, edges }: Pipeline, after: string, node: PipelineNode): void {
  nodes.splice(nodes.findIndex(({ id }) => id === after) + 1, 0, node);
  for (const edge of edges) if (edge.from === after) edge.from = node.id;
  edges.push({ from: after, to: node.id });
}
