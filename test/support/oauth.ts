import { auth } from "@modelcontextprotocol/client";
import { cookiesOf } from "./client.ts";

export const CALLBACK = "http://127.0.0.1:9/callback";

/** What an MCP client keeps for OAuth. It notes where it would send the person, and connects to nothing there. */
export function oauthClient({ name = "Desktop agent", callback = CALLBACK } = {}) {
  const kept = {};
  return {
    kept,
    redirectUrl: callback,
    clientMetadata: {
      client_name: name,
      redirect_uris: [callback],
      grant_types: ["authorization_code", "refresh_token"],
      response_types: ["code"],
      token_endpoint_auth_method: "none",
    },
    clientInformation: () => kept.client,
    saveClientInformation: (client) => void (kept.client = client),
    tokens: () => kept.tokens,
    saveTokens: (tokens) => void (kept.tokens = tokens),
    codeVerifier: () => kept.verifier,
    saveCodeVerifier: (verifier) => void (kept.verifier = verifier),
    discoveryState: () => kept.discovery,
    saveDiscoveryState: (state) => void (kept.discovery = state),
    redirectToAuthorization: (url) => void (kept.consentUrl = url),
  };
}

/** Fills in the consent page as a signed-in person, and gives the reply to its form. */
export async function consent(person, consentUrl, choice = {}) {
  const route = consentUrl.pathname + consentUrl.search;
  const page = await person.send(`GET ${route}`);
  const [, handle] = /name="handle" value="([^"]+)"/.exec(await page.text());
  const cookie = [person.cookie, cookiesOf(page)].join("; ");
  const form = new URLSearchParams({
    handle,
    workspace: person.workspace,
    access: "edit",
    decision: "allow",
    ...choice,
  });
  return person.send(`POST ${route}`, form.toString(), { cookie });
}

/** The whole flow from the URL alone, by the given client's `auth`. Gives the provider, which now holds tokens. */
export async function authorize(person, choice, flow = auth, provider = oauthClient()) {
  const serverUrl = `${person.url}/mcp`;
  await flow(provider, { serverUrl });
  const { searchParams } = new URL((await consent(person, provider.kept.consentUrl, choice)).headers.get("Location"));
  await flow(provider, { serverUrl, authorizationCode: searchParams.get("code"), iss: searchParams.get("iss") });
  return provider;
}
