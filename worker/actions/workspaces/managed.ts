import { and, eq, type Column } from "drizzle-orm";
import type { Context } from "../action.ts";

/** The keys or connections that a caller manages: their own, or for an owner all of the workspace's. */
export const managedBy = (table: { workspace: Column; user: Column }, { workspace, caller }: Context) =>
  and(eq(table.workspace, workspace), caller.role === "owner" ? undefined : eq(table.user, caller.user));
