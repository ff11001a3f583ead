import { checkExpression } from "../fields/expression/index.ts";
import { mergeSchemas, UNKNOWN, type Schema } from "../fields/types.ts";
import type { Catalog } from "./catalog.ts";
import {
  fromEnd,
  inOrder,
  inputPort,
  nodeOf,
  outputPort,
  type Edge,
  type Pipeline,
  type PipelineNode,
} from "./document.ts";
import { inputsOf, type Operator, type Registry, type Shaping } from "./operator.ts";
import { mapRoles, readParams } from "./parameters.ts";
import type { Problem } from "./problems.ts";
import type { Checked, NodeSchemas } from "./protocol.ts";
import { checkField, checkReference, unknown } from "./references.ts";
import { schemaCounter, TOO_INTRICATE } from "../fields/extent.ts";

type Ports = NodeSchemas["inputs"];

interface CheckedNode {
  ports: NodeSchemas;
  problems: Problem[];
}

const lastChecks = new WeakMap<PipelineNode, CheckedNode & { catalog: Catalog }>();

/** Nodes, schemas and catalogues are immutable, so an edit checks again only what it reaches. */
function checkOnce(node: PipelineNode, op: Operator, inputs: Ports, catalog: Catalog): CheckedNode {
  const last = lastChecks.get(node);
  if (last?.catalog === catalog && inputsOf(op).every((port) => last.ports.inputs[port] === inputs[port])) return last;
  const checked = { ...checkNode(node, op, inputs, catalog), catalog };
  lastChecks.set(node, checked);
  return checked;
}

const unknownAt = (ports: Ports): Ports => Object.fromEntries(Object.keys(ports).map((port) => [port, null]));

/** Derives the schema at every port of an acyclic pipeline, and lists all that is wrong or unfinished. */
export function validate(pipeline: Pipeline, operators: Registry, catalog: Catalog): Checked {
  const incoming = Map.groupBy(pipeline.edges, (edge) => nodeOf(edge.to));
  const feeding = new Set(pipeline.edges.map((edge) => nodeOf(edge.from)));
  const schemas = new Map<string, NodeSchemas>();
  const problems: Problem[] = [];
  const tooMany = schemaCounter();
  for (const node of inOrder(pipeline)) {
    const op = operators.get(node.op);
    if (!op) {
      problems.push({
        ...unknown("unknown_operator", "operator", node.op, [...operators.keys()]),
        severity: "wrong",
        node: node.id,
      });
      continue;
    }
    const wiring = wire(op, incoming.get(node.id) ?? [], schemas);
    const { ports, problems: found } = checkOnce(node, op, wiring.inputs, catalog);
    const own = [...found];
    schemas.set(node.id, ports);
    if (tooMany([...Object.values(ports.inputs), ...Object.values(ports.outputs)])) {
      own.push({ code: "too_large", severity: "wrong", message: TOO_INTRICATE });
      schemas.set(node.id, { inputs: unknownAt(ports.inputs), outputs: unknownAt(ports.outputs) });
    }
    if (Object.keys(ports.outputs).length > 0 && !feeding.has(node.id)) {
      own.push({
        code: "dead_end",
        severity: "unfinished",
        message: "Its rows go nowhere: connect it on to an `output`.",
      });
    }
    for (const problem of [...wiring.problems, ...own]) problems.push({ ...problem, node: node.id });
  }
  if (pipeline.nodes.length === 0) {
    problems.push({
      code: "empty",
      severity: "unfinished",
      message: "The pipeline is empty: start with a `dataset` node.",
    });
  }
  return { schemas: Object.fromEntries(schemas), problems };
}

/** The schemas that a node's edges bring to its ports. An optional port with no edge is left out. */
function wire(op: Operator, edges: Edge[], schemas: Map<string, NodeSchemas>): { inputs: Ports; problems: Problem[] } {
  const ports = inputsOf(op);
  const problems: Problem[] = [];
  const noPort = (subject: string, message: string, available: string[]) => {
    const list = available.length > 0 ? ` Use ${available.map((end) => `\`${end}\``).join(" or ")}.` : "";
    problems.push({ code: "unknown_port", severity: "wrong", subject, message: message + list, available });
  };
  const arriving = ({ from }: Edge): Schema | null => {
    const outputs = schemas.get(nodeOf(from))?.outputs;
    if (!outputs || Object.hasOwn(outputs, outputPort(from))) return outputs?.[outputPort(from)] ?? null;
    noPort(
      from,
      `No rows come out of \`${from}\`.`,
      Object.keys(outputs).map((port) => fromEnd(nodeOf(from), port)),
    );
    return null;
  };
  for (const { to } of edges.filter((edge) => !ports.includes(inputPort(edge.to)))) {
    const message =
      ports.length > 0
        ? `\`${op.name}\` has no port \`${inputPort(to)}\`.`
        : `\`${op.name}\` is a source, and takes no input.`;
    noPort(
      to,
      message,
      ports.map((port) => `${nodeOf(to)}.${port}`),
    );
  }
  const inputs: Ports = {};
  for (const [index, port] of ports.entries()) {
    const at = edges.filter((edge) => inputPort(edge.to) === port);
    const name = ports.length > 1 ? `Its \`${port}\` port` : "It";
    if (at.length === 0) {
      if (op.optionalInputs?.includes(port)) continue;
      problems.push({
        code: "unconnected",
        severity: "unfinished",
        subject: port,
        message: `${name} has no input: connect a node to it.`,
      });
    } else if (at.length > 1 && !(op.manyInputs && index === 0)) {
      const sources = at.map(({ from }) => `\`${from}\``).join(" and ");
      const message = `${name} takes one input, and would get ${sources}: disconnect one, or add \`union\` before it.`;
      problems.push({ code: "too_many_inputs", severity: "wrong", subject: port, message });
    }
    const known = at.map(arriving).filter((schema) => schema !== null);
    inputs[port] = at.length > 0 && known.length === at.length ? known.reduce(mergeSchemas) : null;
  }
  return { inputs, problems };
}

/** Checks one node's parameters against the schemas at its ports, and derives those of its outputs. */
function checkNode(node: Pick<PipelineNode, "params">, op: Operator, inputs: Ports, catalog: Catalog): CheckedNode {
  const { values, problems, complete } = readParams(op, node.params);
  const [first] = inputsOf(op);
  const schemaAt = (port = first): Schema | null => (port === undefined ? [] : (inputs[port] ?? null));
  const valid = Object.fromEntries(Object.entries(node.params).filter(([name]) => Object.hasOwn(values, name)));
  const report = (problem: Problem) => {
    const same = (other: Problem) =>
      other.code === problem.code && other.param === problem.param && other.message === problem.message;
    if (!problems.some(same)) problems.push(problem);
  };
  mapRoles(op, valid, (text, role, param) => {
    const roles =
      role.role === "model" && role.needs === "text" && values.batch
        ? [role, { ...role, needs: "batch" as const }]
        : [role];
    for (const finding of roles.flatMap((each) => checkReference(text, each, schemaAt, catalog))) {
      report({ ...finding, severity: "wrong", param });
    }
    return text;
  });

  const ports = op.outputs?.(values) ?? ["out"];
  let shaped: Schema | Record<string, Schema> | null = null;
  if (complete && !Object.values(inputs).includes(null) && !problems.some(({ code }) => code === "unknown_dataset")) {
    const inputAt = (port?: string) => schemaAt(port) ?? [];
    const shaping: Shaping = {
      catalog,
      input: inputAt(),
      inputAt,
      typeOf: (path, port) => checkField(path, inputAt(port)).type,
      typeOfExpression(source) {
        const { type, faults } = checkExpression(source, inputAt());
        return faults.length > 0 ? UNKNOWN : type;
      },
      expect(param, path, kinds, port) {
        const { type, faults } = checkField(path, inputAt(port), kinds);
        for (const fault of faults) shaping.wrong(param, fault);
        return type;
      },
      wrong: (param, fault) =>
        report({
          ...(typeof fault === "string" ? { code: "bad_value", message: fault } : fault),
          severity: "wrong",
          param,
        }),
      unfinished: (param, message) => report({ code: "missing_param", severity: "unfinished", param, message }),
    };
    shaped = op.schema ? op.schema(values, shaping) : shaping.input;
  }
  const known = problems.some(({ severity }) => severity === "unfinished") ? null : shaped;
  const outputs = Object.fromEntries(
    ports.map((port) => [port, Array.isArray(known) ? known : (known?.[port] ?? null)]),
  );
  return { ports: { inputs, outputs }, problems };
}
