import { api } from "#lib/api/client.ts";
import { plural } from "#lib/format.ts";
import { fromEnd, outputPort } from "#worker/pipeline/document.ts";
import type { Mutation } from "#worker/pipeline/mutations.ts";
import type { Problem } from "#worker/pipeline/problems.ts";
import { link } from "../canvas/edits.ts";
import type { Editor } from "../state/editor.svelte.ts";

/** What must go with a new name for it to be accepted. */
export interface Rename {
  message: string;
  mutations: Mutation[];
}

/** A rename shows as one name gone and one come, whichever parameter made it. */
function swapped(before: string[], after: string[]): { from: string; to: string } | undefined {
  const [from, ...alsoGone] = before.filter((name) => !after.includes(name));
  const [to, ...alsoNew] = after.filter((name) => !before.includes(name));
  return from !== undefined && to !== undefined && alsoGone.length + alsoNew.length === 0 ? { from, to } : undefined;
}

function renamePort({ graph, shown }: Editor, node: string, available: string[]): Rename | undefined {
  const ends = swapped(
    graph.portsOf(node).outputs.map((port) => fromEnd(node, port)),
    available,
  );
  if (!ends) return undefined;
  const edges = graph.outOf(node).filter(({ from }) => from === ends.from);
  return {
    message: `\`${outputPort(ends.from)}\` feeds ${plural(edges.length, "node")}.`,
    mutations: edges.flatMap((edge) => link(shown, { ...edge, from: ends.to }, true, edge)),
  };
}

/** Where an edit of a node was rejected because it renames a field or a port that later nodes use. */
export async function findRename(
  editor: Editor,
  node: string,
  problems: Problem[],
  signal: AbortSignal,
): Promise<Rename | undefined> {
  for (const { code, available, node: user = node } of problems) {
    if (user === node || !available) continue;
    if (code === "unknown_port") return renamePort(editor, node, available);
    for (const fields of code === "unknown_field" ? Object.values(editor.graph.schemas.get(user)?.inputs ?? {}) : []) {
      const names = swapped(fields?.map(({ name }) => name) ?? [], available);
      if (!names) continue;
      const { mutations } = await api(
        "POST W/pipelines/:pipeline/field-uses",
        { ...editor.at, node, ...names },
        signal,
      );
      const message = `\`${names.from}\` is used in ${plural(mutations.length, "later node")}.`;
      return mutations.length > 0 ? { message, mutations } : undefined;
    }
  }
  return undefined;
}
