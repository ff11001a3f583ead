import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { accountsDb } from "../../auth/database.ts";
import { notFound } from "../../pipeline/refusal.ts";
import { users } from "../../storage/tables/accounts/sign-in.ts";
import { connections } from "../../storage/tables/accounts/workspaces.ts";
import { action } from "../action.ts";
import { listOf } from "../shapes.ts";
import { managedBy } from "../workspaces/managed.ts";
import { connectionShape } from "./shapes.ts";

export const listConnections = action({
  name: "list_connections",
  summary: "The MCP clients that you have connected to the workspace; an owner sees everyone's.",
  route: "GET W/connections",
  access: "viewer",
  input: z.object({}),
  output: listOf(connectionShape),
  async run(_input, context) {
    const { id, name, host, role, ceiling, createdAt, usedAt } = connections;
    const items = await accountsDb(context.env)
      .select({ id, name, host, role, ceiling, createdBy: users.name, createdAt, usedAt })
      .from(connections)
      .innerJoin(users, eq(users.id, connections.user))
      .where(managedBy(connections, context))
      .orderBy(createdAt);
    return { items };
  },
});

export const revokeConnection = action({
  name: "revoke_connection",
  summary: "Ends an MCP client's access at once.",
  route: "DELETE W/connections/:connection",
  access: "viewer",
  personOnly: true,
  input: z.object({ connection: z.string().max(100) }),
  output: z.object({ name: z.string() }),
  audit: (_input, { name }) => `Revoked the connection "${name}"`,
  async run({ connection }, context) {
    const [revoked] = await accountsDb(context.env)
      .delete(connections)
      .where(and(managedBy(connections, context), eq(connections.id, connection)))
      .returning({ name: connections.name });
    if (!revoked) throw notFound("connection");
    return revoked;
  },
});
