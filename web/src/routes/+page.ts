import { redirect } from "@sveltejs/kit";
import { api, orErrorPage } from "#lib/api/client.ts";
import { currentUser } from "#lib/session.ts";

/** Goes to the workspace that was open last. The page itself is for an account that has none. */
export async function load() {
  const last = localStorage.getItem("workspace");
  if (!(await orErrorPage(currentUser()))) redirect(307, last ? "/sign-in" : "/sign-up");
  const { items } = await api("GET /api/workspaces", {});
  const workspace = items.find(({ id }) => id === last) ?? items[0];
  if (workspace) redirect(307, `/w/${workspace.id}/pipelines`);
}
