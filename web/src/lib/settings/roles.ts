import { atLeast, ROLES, type WorkspaceRole } from "#worker/auth/caller.ts";
import { capitalise } from "../format.ts";
import type { Choice } from "../ui/index.ts";

export const ROLE_HINTS: Record<WorkspaceRole, string> = {
  viewer: "Reads and downloads",
  editor: "Edits and runs pipelines",
  owner: "Also manages members and spend",
};

export const rolesUpTo = (most: WorkspaceRole): Choice<WorkspaceRole>[] =>
  ROLES.filter((role) => atLeast(most, role)).map((value) => ({
    value,
    label: capitalise(value),
    hint: ROLE_HINTS[value],
  }));
