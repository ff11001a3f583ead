import { nodeOf } from "./document.ts";
import type { Mutation } from "./mutations.ts";
import type { Problem } from "./problems.ts";
import type { Author } from "./protocol.ts";

interface Past {
  author: Author;
  version: number;
  mutations: Mutation[];
}

function nodesNeeded(mutation: Mutation): string[] {
  if (mutation.type === "connect" || mutation.type === "disconnect")
    return [nodeOf(mutation.from), nodeOf(mutation.to)];
  if (mutation.type === "rename_pipeline") return [];
  if (mutation.type !== "add_node") return [mutation.id];
  return (typeof mutation.from === "string" ? [mutation.from] : Object.values(mutation.from ?? {})).map(nodeOf);
}

/**
 * Where mutations collide with commits that their author has not seen: the same parameter, or a node that is
 * gone (P7). With `guardRemovals`, so does removing a node whose parameters those commits set.
 */
export function findConflicts(mutations: Mutation[], unseen: Past[], guardRemovals = false): Problem[] {
  const gone = new Map<string, Past>();
  const changed = new Map<string, Map<string, Past>>();
  for (const commit of unseen) {
    for (const mutation of commit.mutations) {
      if (mutation.type === "remove_node" || mutation.type === "rename_node") gone.set(mutation.id, commit);
      if (mutation.type !== "set_params") continue;
      const params = changed.get(mutation.id) ?? new Map<string, Past>();
      for (const name of Object.keys(mutation.params)) params.set(name, commit);
      changed.set(mutation.id, params);
    }
  }
  return mutations.flatMap((mutation, index) => {
    const conflict = (node: string, { author, version }: Past, did: string, param?: string): Problem => ({
      code: "conflict",
      severity: "wrong",
      mutation: index,
      node,
      param,
      message: `${author.name} ${did} in version ${version}.`,
    });
    if (mutation.type === "add_node") {
      gone.delete(mutation.id);
      changed.delete(mutation.id);
    }
    const problems = nodesNeeded(mutation).flatMap((node) => {
      const commit = gone.get(node);
      return commit ? [conflict(node, commit, `removed or renamed \`${node}\``)] : [];
    });
    if (mutation.type === "set_params" || (mutation.type === "remove_node" && guardRemovals)) {
      for (const [param, commit] of changed.get(mutation.id) ?? []) {
        if (mutation.type === "set_params" && !Object.hasOwn(mutation.params, param)) continue;
        problems.push(conflict(mutation.id, commit, `changed \`${param}\` of \`${mutation.id}\``, param));
      }
    }
    return problems;
  });
}
