import { api } from "#lib/api/client.ts";
import type { Mutation } from "#worker/pipeline/mutations.ts";
import type { Draft } from "../state/drafts.svelte.ts";
import type { Editor } from "../state/editor.svelte.ts";

export interface Rename {
  from: string;
  to: string;
  mutations: Mutation[];
}

/**
 * Where a draft was rejected because it renames a field that later nodes use: the mutations that follow the new name.
 * A rename shows at such a node as one field gone and one come, whichever parameter made it.
 */
export async function findRename(
  editor: Editor,
  node: string,
  error: Draft["error"],
  signal: AbortSignal,
): Promise<Rename | null> {
  for (const problem of error?.problems ?? []) {
    const { code, available, node: user = node } = problem;
    if (code !== "unknown_field" || user === node || !available) continue;
    for (const fields of Object.values(editor.graph.schemas.get(user)?.inputs ?? {})) {
      const names = fields?.map(({ name }) => name) ?? [];
      const [from, ...alsoGone] = names.filter((name) => !available.includes(name));
      const [to, ...alsoNew] = available.filter((name) => !names.includes(name));
      if (from === undefined || to === undefined || alsoGone.length + alsoNew.length > 0) continue;
      const { mutations } = await api(
        "POST W/pipelines/:pipeline/field-uses",
        { ...editor.at, node, from, to },
        signal,
      );
      return mutations.length > 0 ? { from, to, mutations } : null;
    }
  }
  return null;
}
