import type { Item } from "#lib/api/client.ts";
import { capitalise } from "#lib/format.ts";
import { nodeOf } from "#worker/pipeline/document.ts";
import type { Mutation } from "#worker/pipeline/mutations.ts";

export type Commit = Item<"GET W/pipelines/:pipeline/history">;

/** Commits in a row that say the same, as typing makes them. `version` is the last and `first` the first. */
export interface HistoryEntry extends Pick<Commit, "version" | "author" | "at"> {
  first: number;
  title: string;
}

const SAME_SITTING_MS = 120_000;

function list(names: string[]): string {
  const all = [...new Set(names)].map((name) => `\`${name}\``);
  return all.length > 3 ? `${all.slice(0, 2).join(", ")} and ${all.length - 2} more` : all.join(", ");
}

/** A batch in words. Edges and moves that only go with a greater change are left unsaid. */
export function describeBatch(mutations: Mutation[]): string {
  const of = <Type extends Mutation["type"]>(type: Type) =>
    mutations.filter((each): each is Extract<Mutation, { type: Type }> => each.type === type);
  const say = (verb: string, names: string[]) => (names.length > 0 ? [`${verb} ${list(names)}`] : []);
  const ids = (type: "add_node" | "remove_node" | "move_node" | "label_node") => of(type).map(({ id }) => id);
  const [set, ...moreSet] = of("set_params");
  const main = [
    ...say("added", ids("add_node")),
    ...say("removed", ids("remove_node")),
    ...(set && moreSet.length === 0
      ? [`set ${list(Object.keys(set.params))} of \`${set.id}\``]
      : say(
          "changed",
          of("set_params").map(({ id }) => id),
        )),
    ...of("rename_node").map(({ id, to }) => `renamed \`${id}\` to \`${to}\``),
    ...say("described", ids("label_node")),
    ...of("rename_pipeline").map(({ name }) => `named the pipeline “${name}”`),
  ];
  const wiring = [
    ...say(
      "connected",
      of("connect").map(({ from, to }) => `${nodeOf(from)} → ${nodeOf(to)}`),
    ),
    ...say(
      "disconnected",
      of("disconnect").map(({ from, to }) => `${nodeOf(from)} → ${nodeOf(to)}`),
    ),
  ];
  const parts = [main, wiring, say("moved", ids("move_node"))].find((each) => each.length > 0);
  return capitalise(parts?.join("; ") ?? "no change");
}

/** Both are newest first. */
export function entriesOf(commits: Commit[]): HistoryEntry[] {
  const entries: HistoryEntry[] = [];
  for (const { version, author, at, note, mutations } of commits) {
    const title = version === 1 ? "Created the pipeline" : (note ?? describeBatch(mutations));
    const last = entries.at(-1);
    if (last?.title === title && last.author.id === author.id && last.at - at < SAME_SITTING_MS) last.first = version;
    else entries.push({ version, first: version, author, at, title });
  }
  return entries;
}
