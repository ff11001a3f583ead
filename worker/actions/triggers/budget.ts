import type { Caller } from "../../auth/caller.ts";
import { Refusal } from "../../pipeline/refusal.ts";

const DEFAULT_BUDGET = 5;

/** R9: a key or an agent cannot set up, change or take over a trigger that spends more than it may itself. */
export function budgetFor({ ceiling = Infinity }: Caller, budget = Math.min(DEFAULT_BUDGET, ceiling)): number {
  if (budget > ceiling) {
    throw new Refusal(403, "over_ceiling", `The trigger's budget of $${budget} is above your ceiling of $${ceiling}.`);
  }
  return budget;
}
