import { and, eq, gt, isNull, sql } from "drizzle-orm";
import { workspaceOf } from "../objects/stubs.ts";
import type { Author } from "../pipeline/protocol.ts";
import { Refusal } from "../pipeline/refusal.ts";
import { sha256 } from "../storage/ids.ts";
import { invitations, members, workspaces } from "../storage/tables/accounts/workspaces.ts";
import { accountsDb } from "./database.ts";

const spent = () =>
  new Refusal(404, "not_found", "This invitation has been used, has expired or was withdrawn. Ask for a new one.");

export const isOpen = () => and(isNull(invitations.acceptedBy), gt(invitations.expiresAt, Date.now()));

/** An invitation that is still open, or that this user has already accepted. */
export async function findInvitation(env: Env, token: string, user?: string) {
  const [found] = await accountsDb(env)
    .select({ invitation: invitations, name: workspaces.name })
    .from(invitations)
    .innerJoin(workspaces, eq(workspaces.id, invitations.workspace))
    .where(eq(invitations.hash, await sha256(token)));
  if (!found) throw spent();
  const { acceptedBy, expiresAt } = found.invitation;
  if (acceptedBy === null ? expiresAt <= Date.now() : acceptedBy !== user) throw spent();
  return { ...found.invitation, name: found.name };
}

/** A link admits one person, once. Someone who is already a member keeps their role, and leaves the link unused. */
export async function acceptInvitation(env: Env, token: string, person: Author) {
  const db = accountsDb(env);
  const { id, workspace, name } = await findInvitation(env, token, person.id);
  const membership = db
    .select({ role: members.role })
    .from(members)
    .where(and(eq(members.workspace, workspace), eq(members.user, person.id)));
  const [present] = await membership;
  if (present) return { id: workspace, name, role: present.role };

  const open = and(eq(invitations.id, id), isOpen());
  const newMember = {
    workspace: invitations.workspace,
    user: sql`${person.id}`.as("user"),
    role: invitations.role,
    joinedAt: sql`${Date.now()}`.as("joinedAt"),
  };
  const [, , [joined]] = await db.batch([
    db.insert(members).select(db.select(newMember).from(invitations).where(open)).onConflictDoNothing(),
    db.update(invitations).set({ acceptedBy: person.id }).where(open),
    membership,
  ]);
  if (!joined) throw spent();
  await workspaceOf(env, workspace).audit.record({
    author: person,
    action: "accept_invitation",
    detail: `Joined as ${joined.role}`,
  });
  return { id: workspace, name, role: joined.role };
}
