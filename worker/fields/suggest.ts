import { distance } from "fastest-levenshtein";

const LISTED = 40;

const quote = (names: string[]): string[] => names.map((name) => `\`${name}\``);

/** The names nearest to one that does not exist, and a sentence that offers them and lists what there is. */
export function suggest(wanted: string, available: string[]): { nearest: string[]; hint: string } {
  const target = wanted.slice(0, 200).toLowerCase();
  const nearest = available
    .map((name) => ({ name, lower: name.slice(0, 200).toLowerCase() }))
    .map(({ name, lower }) => ({ name, lower, gap: distance(target, lower) }))
    .filter(
      ({ lower, gap }) => gap <= Math.max(2, target.length / 3) || lower.includes(target) || target.includes(lower),
    )
    .toSorted((a, b) => a.gap - b.gap)
    .slice(0, 3)
    .map(({ name }) => name);
  const guess = nearest.length > 0 ? `Did you mean ${quote(nearest).join(" or ")}? ` : "";
  const more = available.length > LISTED ? ` and ${available.length - LISTED} more` : "";
  const list =
    available.length > 0 ? `Available: ${quote(available.slice(0, LISTED)).join(", ")}${more}.` : "There are none.";
  return { nearest, hint: guess + list };
}
