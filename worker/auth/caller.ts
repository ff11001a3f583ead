import type { Author } from "../pipeline/protocol.ts";

export const ROLES = ["viewer", "editor", "owner"] as const;

export type WorkspaceRole = (typeof ROLES)[number];

export const atLeast = (role: WorkspaceRole, least: WorkspaceRole): boolean =>
  ROLES.indexOf(role) >= ROLES.indexOf(least);

/** Who a request says it is from, before any workspace is looked at. */
export interface Credential extends Author {
  /** The account behind it. */
  user: string;
  /** For a person: the id of their sign-in. */
  session?: string;
  /** For a key or an MCP connection: the one workspace that it reaches, its role there, and its spend ceiling. */
  grant?: { workspace: string; role: WorkspaceRole; ceiling: number };
}

/** A credential admitted to one workspace. */
export interface Caller extends Author {
  user: string;
  session?: string;
  role: WorkspaceRole;
  /** The largest budget, in dollars, that it may give a run (R9). A person has none. */
  ceiling?: number;
}

export const authorOf = ({ kind, id, name }: Author): Author => ({ kind, id, name });
