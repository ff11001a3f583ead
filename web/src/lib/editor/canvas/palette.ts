import { FAMILIES } from "#worker/pipeline/operator.ts";
import type { Operator } from "../state/graph.svelte.ts";

/** What most pipelines are made of. They are listed first, and again in their families. */
const COMMON = ["dataset", "filter", "derive", "clean", "generate", "extract", "dedup_exact", "output"];

const MISFITS = "Needs a field that these rows lack";

/** Lower is better, and -1 is no match. */
function rank({ name, summary, details, family }: Operator, words: string[]): number {
  const places = [name, summary, FAMILIES[family], details ?? ""].map((text) => text.toLowerCase());
  const found = words.map((word) => places.findIndex((text) => text.includes(word)));
  if (found.includes(-1)) return -1;
  return name === words.join("_") ? 0 : name.startsWith(words.join("_")) ? 1 : 2 + Math.max(...found);
}

/** The operators by family or, in a search, best first. Those that do not fit come last. */
export function groupsOf(
  all: Operator[],
  search: string,
  fitting?: string[],
): { title: string; operators: Operator[] }[] {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const matching = words.length
    ? all.filter((op) => rank(op, words) >= 0).sort((a, b) => rank(a, words) - rank(b, words))
    : all.toSorted((a, b) => a.name.localeCompare(b.name));
  const titleOf = ({ name, family }: Operator) =>
    fitting?.includes(name) === false ? MISFITS : words.length ? "Operators" : FAMILIES[family];
  const groups = Map.groupBy(matching, titleOf);
  const common = COMMON.flatMap((name) => all.filter((op) => op.name === name && titleOf(op) !== MISFITS));
  if (words.length === 0 && common.length > 0) groups.set("Common", common);
  return ["Common", "Operators", ...Object.values(FAMILIES), MISFITS].flatMap((title) => {
    const operators = groups.get(title);
    return operators ? [{ title, operators }] : [];
  });
}
