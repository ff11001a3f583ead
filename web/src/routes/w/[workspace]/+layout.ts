import { error, redirect } from "@sveltejs/kit";
import { api } from "#lib/api/client.ts";
import { currentUser, type Place } from "#lib/session.ts";
import type { LayoutLoad } from "./$types";

export const load: LayoutLoad = async ({ params, url, untrack }): Promise<Place> => {
  const user = await currentUser();
  if (!user) redirect(307, `/sign-in?next=${encodeURIComponent(untrack(() => url.pathname + url.search))}`);
  const { items: workspaces } = await api("GET /api/workspaces", {});
  const workspace = workspaces.find(({ id }) => id === params.workspace);
  if (!workspace) error(404, "This workspace does not exist, or you are not a member of it.");
  localStorage.setItem("workspace", workspace.id);
  return { user, workspace, workspaces };
};
