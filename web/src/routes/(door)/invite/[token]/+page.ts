import { api, orErrorPage } from "#lib/api/client.ts";
import { currentUser } from "#lib/session.ts";
import type { PageLoad } from "./$types";

export const load: PageLoad = async ({ params: { token } }) => {
  const [invitation, user] = await orErrorPage(
    Promise.all([api("GET /api/invitations/:token", { token }), currentUser()]),
  );
  return { token, invitation, user };
};
