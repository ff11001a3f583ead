import { exportWorkspace } from "./export.ts";
import { createInvitation, joinWorkspace, listInvitations, readInvitation, withdrawInvitation } from "./invitations.ts";
import { createKey, listKeys, revokeKey } from "./keys.ts";
import { leaveWorkspace, listMembers, removeMember, setRole } from "./members.ts";
import { getQuotas, readAudit } from "./oversight.ts";
import { signInOptions } from "./sign-in-options.ts";
import { addWorkspace, deleteWorkspace, getWorkspace, listWorkspaces, renameWorkspace } from "./workspaces.ts";

export const workspaceActions = [
  signInOptions,
  listWorkspaces,
  addWorkspace,
  getWorkspace,
  renameWorkspace,
  exportWorkspace,
  deleteWorkspace,
  listMembers,
  setRole,
  removeMember,
  leaveWorkspace,
  createInvitation,
  listInvitations,
  withdrawInvitation,
  readInvitation,
  joinWorkspace,
  createKey,
  listKeys,
  revokeKey,
  readAudit,
  getQuotas,
] as const;
