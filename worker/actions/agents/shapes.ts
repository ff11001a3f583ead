import { z } from "zod";
import type { Turn } from "../../pipeline/turn.ts";
import { authorShape } from "../shapes.ts";

const stepShape = z.discriminatedUnion("type", [
  z.object({ type: z.literal("text"), text: z.string() }),
  z.object({
    type: z.literal("tool"),
    name: z.string(),
    title: z.string(),
    state: z.enum(["running", "done", "failed"]),
    result: z.string().optional(),
  }),
]);

export const turnShape: z.ZodType<Turn> = z
  .object({
    id: z.string(),
    author: authorShape,
    createdAt: z.int(),
    text: z.string(),
    selected: z.array(z.string()),
    model: z.string(),
    status: z.enum(["running", "done", "stopped", "failed"]),
    error: z.string().optional(),
    steps: z.array(stepShape),
    writing: z.string().optional(),
    versions: z.array(z.int()),
    undone: z.boolean(),
    approval: z
      .object({
        state: z.enum(["asked", "approved", "declined"]),
        limit: z.int().optional(),
        calls: z.number(),
        cost: z.number().nullable(),
        run: z.string().optional(),
      })
      .optional(),
    usage: z.object({ inputTokens: z.int(), outputTokens: z.int(), cost: z.number().nullable() }),
  })
  .meta({ id: "Turn" });

export const connectionShape = z.object({
  id: z.string(),
  name: z.string().describe("The name that the MCP client gave itself."),
  host: z.string().describe("Where its access was sent."),
  role: z.enum(["viewer", "editor", "owner"]),
  ceiling: z.number().describe("The largest budget, in dollars, that it may give a run."),
  createdBy: z.string(),
  createdAt: z.int(),
  usedAt: z.int().nullable(),
});
