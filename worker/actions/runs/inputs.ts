import { z } from "zod";
import type { Caller } from "../../auth/caller.ts";
import { DEFAULT_BUDGET } from "../../models/contract.ts";
import { Refusal } from "../../pipeline/refusal.ts";
import { whichShape } from "./shapes.ts";

export const inRun = z.object({ run: z.string().max(100) });

export const rowsOfNode = inRun.extend({
  node: z.string().max(100),
  rows: whichShape.default("output").describe("The rows that it passed on, dropped or failed."),
  port: z.string().max(100).optional().describe("For a node with several output ports. By default the first."),
});

export const budgetShape = z
  .number()
  .min(0)
  .max(1_000_000)
  .describe(`Dollars. The run pauses there. By default ${DEFAULT_BUDGET}.`);

/** The budget asked for, held to the caller's ceiling (R9). Undefined is the default. */
export function allowedBudget({ ceiling = Infinity }: Caller, budget?: number): number | undefined {
  if (budget === undefined) return ceiling < DEFAULT_BUDGET ? ceiling : undefined;
  if (budget <= ceiling) return budget;
  const message = `A budget of $${budget} is above the ceiling of $${ceiling} that this key or agent was given. A signed-in person can allow more.`;
  throw new Refusal(403, "over_ceiling", message);
}
