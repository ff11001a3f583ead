import type { Caller } from "../../auth/caller.ts";
import { DEFAULT_BUDGET } from "../../models/contract.ts";
import { allowedBudget } from "../runs/inputs.ts";

/** R9: a key or an agent cannot set up, change or take over a trigger that spends more than it may itself. */
export const budgetFor = (caller: Caller, budget?: number): number => allowedBudget(caller, budget) ?? DEFAULT_BUDGET;
