import { createKey } from "./create-key.ts";
import { listWorkspaces } from "./list-workspaces.ts";

export const workspaceActions = [listWorkspaces, createKey] as const;
