import { renameInExpression } from "../fields/expression/index.ts";
import { formatPath, parsePath } from "../fields/path.ts";
import { renameInTemplate } from "../fields/template.ts";
import { findField, type Schema } from "../fields/types.ts";
import { inOrder, inputPort, nodeOf, outputPort, toEnd, type Pipeline, type PipelineNode } from "./document.ts";
import type { Mutation } from "./mutations.ts";
import { inputsOf, type Operator } from "./operator.ts";
import { mapRoles, paramsSchema } from "./parameters.ts";
import type { Role } from "./params.ts";
import { propose, type Rules } from "./propose.ts";
import type { Checked } from "./protocol.ts";
import { checkField } from "./references.ts";
import { Refusal } from "./refusal.ts";
import { validate } from "./validate.ts";

/** For each input port, why an edge from `from` would be rejected, or null. A port's present edge would be replaced. */
export function judgeTargets(
  pipeline: Pipeline,
  from: string,
  rules: Rules,
): { to: string; rejection: string | null }[] {
  return pipeline.nodes.flatMap((node) => {
    const op = rules.operators.get(node.op);
    return (op ? inputsOf(op) : []).map((port, index) => {
      const to = toEnd(node.id, port);
      const replaced = op?.manyInputs && index === 0 ? [] : pipeline.edges.filter((edge) => edge.to === to);
      try {
        propose(
          pipeline,
          [...replaced.map((edge): Mutation => ({ type: "disconnect", ...edge })), { type: "connect", from, to }],
          rules,
        );
        return { to, rejection: null };
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        return { to, rejection: error.body.problems?.[0]?.message ?? error.message };
      }
    });
  });
}

/** The operators that take input, and whose required fields the rows at `from` can supply. */
export function operatorsThatFit(from: string, { schemas }: Checked, { operators }: Rules): string[] {
  const schema = schemas[nodeOf(from)]?.outputs[outputPort(from)];
  const fits = (op: Operator): boolean => {
    const { properties = {}, required = [] } = paramsSchema(op);
    const roles = required.map((name) => properties[name] as Role).filter((role) => role.role === "field");
    return !schema || roles.every((role) => role.port || offers(schema, role));
  };
  return [...operators.values()].filter((op) => inputsOf(op).length > 0 && fits(op)).map(({ name }) => name);
}

const offers = (schema: Schema, role: Extract<Role, { role: "field" }>): boolean =>
  schema.some(
    ({ name, type }) =>
      checkField(name, schema, role.kinds, role.items).faults.length === 0 ||
      (type.kind === "object" && offers(type.fields, role)),
  );

/**
 * The mutations that follow a field's new name through the nodes below the one that makes it. A branch ends where
 * a node writes a field of the old name itself.
 */
export function renameUses(pipeline: Pipeline, origin: string, from: string, to: string, rules: Rules): Mutation[] {
  const { schemas } = validate(pipeline, rules.operators, rules.catalog);
  const carrying = new Set([origin]);
  const mutations: Mutation[] = [];
  for (const node of inOrder(pipeline)) {
    const op = rules.operators.get(node.op);
    const ports = pipeline.edges
      .filter((edge) => nodeOf(edge.to) === node.id && carrying.has(nodeOf(edge.from)))
      .map((edge) => inputPort(edge.to));
    if (!op || ports.length === 0) continue;
    const { changed, rewrites } = renameIn(node, op, ports, from, to);
    if (Object.keys(changed).length > 0) mutations.push({ type: "set_params", id: node.id, params: changed });
    const passesOn = Object.values(schemas[node.id]?.outputs ?? {}).some(
      (schema) => !schema || findField(schema, from),
    );
    if (passesOn && !rewrites) carrying.add(node.id);
  }
  return mutations;
}

function renameIn(node: PipelineNode, op: Operator, ports: string[], from: string, to: string) {
  let rewrites = false;
  const before = mapRoles(op, node.params, (text) => text);
  const after = mapRoles(op, node.params, (text, role) => {
    rewrites ||= role.role === "new_field" && text === from;
    if (!ports.includes((role.role === "field" && role.port) || (inputsOf(op)[0] ?? ""))) return text;
    if (role.role === "expression") return renameInExpression(text, from, to);
    if (role.role === "prompt") return renameInTemplate(text, from, to);
    if (role.role !== "field") return text;
    const [head, ...rest] = parsePath(text, []);
    return text === from ? to : head === from ? formatPath([to, ...rest]) : text;
  });
  const changed = Object.entries(after).filter(
    ([name, value]) => JSON.stringify(value) !== JSON.stringify(before[name]),
  );
  return { changed: Object.fromEntries(changed), rewrites };
}
