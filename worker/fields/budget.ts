import { isObject, type Value } from "./values.ts";

/**
 * The work that one expression, prompt or regular expression may do on one row. It is counted, not timed: the clock
 * stands still while a Worker computes. Evaluation is synchronous, so one counter serves all.
 */
const STEPS = 10_000_000;
const MAX_DEPTH = 100;

/** What each costs, in steps. Making costs more than reading, so that the budget also bounds memory. */
export const COST = { readChar: 1 / 16, makeChar: 1 / 2, readItem: 1, makeItem: 4 };

export class OverBudget extends Error {}

let left = STEPS;

export function resetBudget(): void {
  left = STEPS;
}

export function spend(steps: number): void {
  if (steps > 0) left -= steps;
  if (left < 0)
    throw new OverBudget(
      `This takes over ${STEPS / 1e6} million steps of work or memory for one row: simplify it, or shorten the row first with \`chunk\`.`,
    );
}

/** Pays for a walk through the whole value. One that holds another twice pays twice, as writing it out would. */
export function spendOn<T extends Value>(value: T, perChar = COST.readChar, depth = 0): T {
  if (typeof value === "string") spend(value.length * perChar);
  else if (Array.isArray(value) || isObject(value)) {
    if (depth >= MAX_DEPTH) throw new OverBudget(`A value may be at most ${MAX_DEPTH} levels deep.`);
    const items = Array.isArray(value) ? value : Object.entries(value).flat();
    spend(COST.makeItem + items.length * COST.readItem);
    for (const item of items) spendOn(item, perChar, depth + 1);
  }
  return value;
}

/** Pays for looking for one text in another, which at worst compares all of the one at each place in the other. */
export function spendOnSearch(within: unknown, part: unknown): void {
  if (typeof within === "string" && typeof part === "string")
    spend((Math.max(0, within.length - part.length) * part.length) / 256);
}
