import type { Schema } from "../../fields/types.ts";
import { fromEnd, inOrder, inputPort, nodeOf } from "../../pipeline/document.ts";
import type { Commit } from "../../pipeline/draft.ts";
import type { Mutation } from "../../pipeline/mutations.ts";
import { describeProblem, type Problem } from "../../pipeline/problems.ts";
import type { NodeSchemas, PipelineState } from "../../pipeline/protocol.ts";
import type { Refusal } from "../../pipeline/refusal.ts";
import { clip, fieldsText, fitLines, lines, rowLine } from "./data.ts";

const key = (field: Schema[number]): string => JSON.stringify(field);

/** The fields that a node adds or changes; or all that it gives, where it also takes some away. */
function shapeText(id: string, { inputs, outputs }: NodeSchemas): string {
  const [input] = Object.values(inputs);
  const ports = Object.entries(outputs);
  const [, output] = ports[0] ?? [];
  if (ports.length === 0) return input ? `gives ${fieldsText(input)}` : "";
  const named = ports.length > 1 ? `ports ${ports.map(([port]) => fromEnd(id, port)).join(", ")}` : "";
  if (!output) return named;
  const [before, names] = [new Set(input?.map(key)), new Set(output.map(({ name }) => name))];
  const added = output.filter((field) => !before.has(key(field)));
  const whole = !input || input.some(({ name }) => !names.has(name));
  const fields = whole ? `gives ${fieldsText(output)}` : added.length > 0 ? `adds ${fieldsText(added)}` : "";
  return [fields, named].filter(Boolean).join("; ");
}

/** A line for each node, sources first. `paramChars` bounds each text in the parameters; 0 leaves them out. */
export function describeNodes(state: PipelineState, paramChars: number, most: number, only?: Set<string>): string {
  const incoming = Map.groupBy(state.edges, (edge) => nodeOf(edge.to));
  const nodes = inOrder(state).filter(({ id }) => !only || only.has(id));
  const described = nodes.map(({ id, op, params, label }) => {
    const from = incoming.get(id)?.map(({ from: end, to }) => (to === id ? end : `${inputPort(to)}:${end}`));
    const schemas = Object.hasOwn(state.schemas, id) ? state.schemas[id] : undefined;
    const shape = schemas && shapeText(id, schemas);
    const parts = [
      `${id}: ${op}`,
      paramChars > 0 && Object.keys(params).length > 0 && rowLine(params, paramChars),
      from && `from ${from.join(", ")}`,
      paramChars > 0 && label && `(${JSON.stringify(label)})`,
      shape && `→ ${shape}`,
    ];
    return parts.filter(Boolean).join(" ");
  });
  return fitLines(described, most, (count) => `…and ${count} more nodes: get_pipeline shows any by id.`).join("\n");
}

export const describeProblems = (problems: Problem[], most = 4000): string =>
  fitLines(
    problems.map((problem) => `- ${clip(describeProblem(problem), 900)}`),
    most,
    (count) => `…and ${count} more.`,
  ).join("\n");

export const describeReadiness = (problems: Problem[], most?: number): string =>
  problems.length === 0 ? "No problems: it can run." : `It cannot run yet:\n${describeProblems(problems, most)}`;

function mutationText(mutation: Mutation): string | undefined {
  switch (mutation.type) {
    case "add_node":
      return `added ${mutation.id} (${mutation.op})`;
    case "remove_node":
      return `removed ${mutation.id}`;
    case "set_params":
      return `set ${mutation.id} ${rowLine(mutation.params, 200)}`;
    case "connect":
    case "disconnect":
      return `${mutation.type}ed ${mutation.from} → ${mutation.to}`;
    case "rename_node":
      return `renamed ${mutation.id} to ${mutation.to}`;
    default:
      return undefined;
  }
}

/** What others did that bears on the rows, newest first. Moves and labels are left out. */
export function describeChanges(heading: string, commits: Pick<Commit, "version" | "author" | "mutations">[]): string {
  const described = commits.flatMap(({ version, author, mutations }) => {
    const did = mutations.flatMap((mutation) => mutationText(mutation) ?? []).join("; ");
    return did ? `- v${version}, ${JSON.stringify(clip(author.name, 40))} ${clip(did, 400)}` : [];
  });
  return described.length > 0 ? lines(heading, ...fitLines(described, 1200, (count) => `…and ${count} earlier.`)) : "";
}

export function describeRefusal({ body: { code, message, problems = [] } }: Refusal): string {
  if (problems.length === 0) return clip(message, 6000);
  const outcome = ["rejected", "conflict", "bad_input"].includes(code) ? "Nothing was changed." : clip(message, 300);
  return `${outcome} Mend these, then send the whole call again:\n${describeProblems(problems, 6000)}`;
}
