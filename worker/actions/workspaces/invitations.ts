import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { authorOf } from "../../auth/caller.ts";
import { accountsDb } from "../../auth/database.ts";
import { acceptInvitation, findInvitation, isOpen } from "../../auth/invitations.ts";
import { notFound } from "../../pipeline/refusal.ts";
import { newId, randomHex, sha256 } from "../../storage/ids.ts";
import { invitations } from "../../storage/tables/accounts/workspaces.ts";
import { action } from "../action.ts";
import { listOf } from "../shapes.ts";
import { invitationShape, roleShape, workspaceShape } from "./shapes.ts";

const LASTS_MS = 7 * 86_400_000;

const { id, role, note, createdAt, expiresAt } = invitations;
const shown = { id, role, note, createdAt, expiresAt };

const openIn = (workspace: string) => and(eq(invitations.workspace, workspace), isOpen());

const describe = (invitation: z.output<typeof invitationShape>) =>
  `an invitation to join as ${invitation.role}${invitation.note && ` (${invitation.note})`}`;

export const createInvitation = action({
  name: "create_invitation",
  summary: "Makes a link that admits one person within seven days. It is shown only this once",
  route: "POST W/invitations",
  access: "owner",
  personOnly: true,
  input: z.object({
    role: roleShape.default("editor"),
    note: z.string().trim().max(200).default("").describe("Whom it is meant for"),
  }),
  output: invitationShape.extend({ url: z.string() }),
  audit: (_input, invitation) => `Made ${describe(invitation)}`,
  async run(input, { env, workspace, caller, origin }) {
    const token = randomHex(24);
    const invitation = {
      id: newId("inv"),
      role: input.role,
      note: input.note,
      createdAt: Date.now(),
      expiresAt: Date.now() + LASTS_MS,
    };
    await accountsDb(env)
      .insert(invitations)
      .values({ ...invitation, workspace, user: caller.user, hash: await sha256(token) });
    return { ...invitation, url: `${origin}/invite/${token}` };
  },
});

export const listInvitations = action({
  name: "list_invitations",
  summary: "Lists the invitations that are still open",
  route: "GET W/invitations",
  access: "owner",
  input: z.object({}),
  output: listOf(invitationShape),
  run: async (_input, { env, workspace }) => ({
    items: await accountsDb(env).select(shown).from(invitations).where(openIn(workspace)).orderBy(createdAt),
  }),
});

export const withdrawInvitation = action({
  name: "withdraw_invitation",
  summary: "Withdraws an invitation",
  route: "DELETE W/invitations/:invitation",
  access: "owner",
  personOnly: true,
  input: z.object({ invitation: z.string() }),
  output: invitationShape,
  audit: (_input, invitation) => `Withdrew ${describe(invitation)}`,
  async run({ invitation }, { env, workspace }) {
    const [withdrawn] = await accountsDb(env)
      .delete(invitations)
      .where(and(openIn(workspace), eq(id, invitation)))
      .returning(shown);
    if (!withdrawn) throw notFound("invitation");
    return withdrawn;
  },
});

export const readInvitation = action({
  name: "read_invitation",
  summary: "Says which workspace an invitation is to, and in what role",
  route: "GET /api/invitations/:token",
  access: "public",
  input: z.object({ token: z.string() }),
  output: workspaceShape.omit({ id: true }),
  async run({ token }, { env }) {
    const invitation = await findInvitation(env, token);
    return { name: invitation.name, role: invitation.role };
  },
});

export const joinWorkspace = action({
  name: "accept_invitation",
  summary: "Joins the workspace that an invitation is to",
  route: "POST /api/invitations/:token/accept",
  access: "account",
  personOnly: true,
  input: z.object({ token: z.string() }),
  output: workspaceShape,
  run: ({ token }, { env, credential }) => acceptInvitation(env, token, authorOf(credential)),
});
