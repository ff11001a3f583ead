import { z } from "zod";
import { workspaceOf } from "../../objects/stubs.ts";
import { action } from "../action.ts";
import { usageShape } from "./shapes.ts";

export const getUsage = action({
  name: "get_usage",
  summary: "Gives a month's model calls, tokens and cost by day, endpoint and source, against the monthly cap",
  route: "GET W/usage",
  access: "viewer",
  input: z.object({
    month: z
      .string()
      .regex(/^\d{4}-(0[1-9]|1[0-2])$/, "A month is written as 2027-01")
      .optional()
      .describe("By default this one."),
  }),
  output: usageShape,
  async run({ month }, { env, workspace }) {
    const { ledger, endpoints } = workspaceOf(env, workspace);
    const [usage, cache] = await Promise.all([ledger.month(month), endpoints.cacheSize()]);
    return { ...usage, cache };
  },
});

const capShape = z.object({ cap: z.number().min(0).max(1e9).describe("Dollars a calendar month, in UTC.") });

export const setMonthlyCap = action({
  name: "set_monthly_cap",
  summary: "Sets the most that the workspace may spend on models in a month",
  route: "PUT W/usage/cap",
  access: "owner",
  personOnly: true,
  input: capShape,
  output: capShape,
  audit: ({ cap }) => `Set the monthly cap to $${cap}`,
  async run({ cap }, { env, workspace }) {
    await workspaceOf(env, workspace).ledger.setCap(cap);
    return { cap };
  },
});
