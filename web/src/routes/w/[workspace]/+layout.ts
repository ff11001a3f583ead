import { error, redirect } from "@sveltejs/kit";
import { signInPath } from "#lib/account/next.ts";
import { api, orErrorPage } from "#lib/api/client.ts";
import { currentUser, type Place } from "#lib/session.ts";
import type { LayoutLoad } from "./$types";

export const load: LayoutLoad = async ({ params, url, untrack }): Promise<Place> => {
  const listing = api("GET /api/workspaces", {});
  const [user] = await orErrorPage(Promise.all([currentUser(), Promise.allSettled([listing])]));
  if (!user) redirect(307, signInPath(untrack(() => url.pathname + url.search)));
  const { items: workspaces } = await orErrorPage(listing);
  const workspace = workspaces.find(({ id }) => id === params.workspace);
  if (!workspace) error(404, "This workspace does not exist, or you are not a member of it.");
  localStorage.setItem("workspace", workspace.id);
  return { user, workspace, workspaces };
};
