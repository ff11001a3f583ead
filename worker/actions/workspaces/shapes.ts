import { z } from "zod";
import { ROLES } from "../../auth/caller.ts";

export const roleShape = z.enum(ROLES);

export const titleShape = z.string().trim().min(1).max(100);

export const workspaceShape = z.object({ id: z.string(), name: z.string(), role: roleShape });

export const memberShape = z.object({
  id: z.string(),
  name: z.string(),
  email: z.string(),
  role: roleShape,
  joinedAt: z.number(),
});

export const invitationShape = z.object({
  id: z.string(),
  role: roleShape,
  note: z.string(),
  createdAt: z.number(),
  expiresAt: z.number(),
});

export const keyShape = z.object({
  id: z.string(),
  name: z.string(),
  prefix: z.string().describe("How the key begins"),
  role: roleShape,
  ceiling: z.number().describe("The largest budget, in dollars, that it may give a run"),
  createdBy: z.string(),
  createdAt: z.number(),
  usedAt: z.number().nullable().describe("When it was last used, to within an hour"),
});
