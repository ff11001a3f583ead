import { api, orErrorPage } from "#lib/api/client.ts";

export const load = async () => ({ options: await orErrorPage(api("GET /api/sign-in-options", {})) });
