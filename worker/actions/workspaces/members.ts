import { and, eq, ne, or, sql } from "drizzle-orm";
import { z } from "zod";
import { accountsDb } from "../../auth/database.ts";
import { endAccess } from "../../auth/workspaces.ts";
import { notFound, Refusal } from "../../pipeline/refusal.ts";
import { users } from "../../storage/tables/accounts/sign-in.ts";
import { invitations, members } from "../../storage/tables/accounts/workspaces.ts";
import { action, type Context } from "../action.ts";
import { listOf } from "../shapes.ts";
import { memberShape, roleShape } from "./shapes.ts";

const is = (workspace: string, user: string) => and(eq(members.workspace, workspace), eq(members.user, user));

/** Part of the statement that makes the change, so that two owners who step down at once cannot both succeed. */
const leavesAnOwner = (workspace: string) =>
  or(
    ne(members.role, "owner"),
    sql`(select count(*) from members where workspace = ${workspace} and role = 'owner') > 1`,
  );

const lastOwner = () =>
  new Refusal(
    409,
    "last_owner",
    "A workspace needs an owner. Make someone else an owner first, or delete the workspace.",
  );

export const membersOf = ({ env, workspace }: Context, user?: string) =>
  accountsDb(env)
    .select({ id: users.id, name: users.name, email: users.email, role: members.role, joinedAt: members.joinedAt })
    .from(members)
    .innerJoin(users, eq(users.id, members.user))
    .where(user === undefined ? eq(members.workspace, workspace) : is(workspace, user))
    .orderBy(members.joinedAt);

async function findMember(context: Context, user: string) {
  const [member] = await membersOf(context, user);
  if (!member) throw notFound("member");
  return member;
}

export const listMembers = action({
  name: "list_members",
  summary: "Lists the workspace's members",
  route: "GET W/members",
  access: "viewer",
  input: z.object({}),
  output: listOf(memberShape),
  run: async (_input, context) => ({ items: await membersOf(context) }),
});

export const setRole = action({
  name: "set_role",
  summary: "Changes a member's role",
  route: "PATCH W/members/:member",
  access: "owner",
  personOnly: true,
  input: z.object({ member: z.string(), role: roleShape }),
  output: memberShape,
  audit: (_input, { email, role }) => `Set the role of ${email} to ${role}`,
  async run({ member: user, role }, context) {
    const { env, workspace } = context;
    const member = await findMember(context, user);
    if (member.role === role) return member;
    const db = accountsDb(env);
    const changed = await db
      .update(members)
      .set({ role })
      .where(and(is(workspace, user), leavesAnOwner(workspace)))
      .returning();
    if (changed.length === 0) throw lastOwner();
    if (member.role === "owner")
      await db.delete(invitations).where(and(eq(invitations.workspace, workspace), eq(invitations.user, user)));
    // An open socket keeps the rights that it was opened with.
    if (role === "viewer") await endAccess(env, workspace, { user });
    return { ...member, role };
  },
});

async function remove(context: Context, user: string) {
  const { env, workspace } = context;
  const member = await findMember(context, user);
  const removed = await accountsDb(env)
    .delete(members)
    .where(and(is(workspace, user), leavesAnOwner(workspace)))
    .returning();
  if (removed.length === 0) throw lastOwner();
  await endAccess(env, workspace, { user });
  return member;
}

export const removeMember = action({
  name: "remove_member",
  summary: "Removes a member, at once, with their keys, invitations and MCP connections",
  route: "DELETE W/members/:member",
  access: "owner",
  personOnly: true,
  input: z.object({ member: z.string() }),
  output: memberShape,
  audit: (_input, { email }) => `Removed ${email}`,
  run: ({ member }, context) => remove(context, member),
});

export const leaveWorkspace = action({
  name: "leave_workspace",
  summary: "Ends your own membership",
  route: "POST W/leave",
  access: "viewer",
  personOnly: true,
  input: z.object({}),
  output: memberShape,
  audit: () => "Left the workspace",
  run: (_input, context) => remove(context, context.caller.user),
});
