import { AuthorizationError, CimdFetchError, type OAuthHelpers } from "@cloudflare/workers-oauth-provider";
import { z } from "zod";
import { workspaceOf } from "../objects/stubs.ts";
import { Refusal } from "../pipeline/refusal.ts";
import { newId } from "../storage/ids.ts";
import { readText } from "../storage/request-body.ts";
import { connections } from "../storage/tables/accounts/workspaces.ts";
import { authorOf, type Credential } from "./caller.ts";
import { consentPage, errorPage } from "./consent-page.ts";
import { admit, identify, lesserRole } from "./credentials.ts";
import { accountsDb } from "./database.ts";
import { authorizationServer, SCOPES, type TokenProps } from "./oauth.ts";
import { workspacesOf } from "./workspaces.ts";

const choiceShape = z.object({
  workspace: z.string(),
  access: z.enum(["read", "edit"]),
  ceiling: z.coerce.number().nonnegative().default(5),
});

const redirect = (location: string, headers = new Headers()): Response => {
  headers.set("Location", location);
  return new Response(null, { status: 302, headers });
};

/** Serves /oauth/authorize, where a signed-in person gives an MCP client one workspace, to read or to edit. */
export async function handleConsent(request: Request, env: Env): Promise<Response> {
  const oauth = authorizationServer(env).getOAuthApi(env);
  const person = await identify(request, env);
  if (person?.kind !== "person") {
    const { pathname, search } = new URL(request.url);
    return redirect(`/sign-in?${new URLSearchParams({ next: pathname + search })}`);
  }
  try {
    return await (request.method === "POST" ? decide : ask)(request, env, oauth, person);
  } catch (error) {
    if (error instanceof AuthorizationError)
      return error.redirectTo ? redirect(error.redirectTo) : errorPage(`${error.description.replace(/\.$/, "")}.`);
    if (error instanceof CimdFetchError) return errorPage("The app's published description could not be read.");
    if (error instanceof Refusal) return errorPage(error.message);
    throw error;
  }
}

async function ask(request: Request, env: Env, oauth: OAuthHelpers, person: Credential): Promise<Response> {
  const asked = await oauth.parseAuthRequest(request);
  const client = await oauth.describeConsent(asked);
  const workspaces = await workspacesOf(env, person.user);
  if (workspaces.length === 0) return errorPage("You have no workspace to connect it to.");
  return consentPage({ client, person: person.name, workspaces, ...(await oauth.beginConsent(asked)) });
}

async function decide(request: Request, env: Env, oauth: OAuthHelpers, person: Credential): Promise<Response> {
  const { handle = "", decision, ...form } = Object.fromEntries(new URLSearchParams(await readText(request, 4096)));
  if (decision !== "allow") {
    return new Response(null, { status: 302, headers: (await oauth.denyConsent(request, handle)).headers });
  }
  const choice = choiceShape.safeParse(form).data;
  if (!choice) return errorPage("The form was not filled in.");
  const { workspace, access, ceiling } = choice;
  const role = lesserRole((await admit(env, person, workspace)).role, access === "edit" ? "editor" : "viewer");
  const scope = role === "editor" ? SCOPES : ["read"];
  const approved = await oauth.approveConsent(request, handle, { scope });
  const { clientName, redirectHost } = await oauth.describeConsent(approved.request);
  const [id, name] = [newId("con"), clientName.slice(0, 100)];
  await accountsDb(env)
    .insert(connections)
    .values({ id, workspace, user: person.user, role, name, host: redirectHost, ceiling, createdAt: Date.now() });
  const detail = `Connected "${name}" as ${role}, with a ceiling of $${ceiling}`;
  await workspaceOf(env, workspace).audit.record({ author: authorOf(person), action: "connect_agent", detail });
  const { redirectTo } = await oauth.completeAuthorization({
    request: approved.request,
    userId: person.user,
    metadata: {},
    scope,
    props: { connection: id } satisfies TokenProps,
    // The same client may hold a connection to each of several workspaces.
    revokeExistingGrants: false,
  });
  return redirect(redirectTo, approved.headers);
}
