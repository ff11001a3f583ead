import { auth } from "@modelcontextprotocol/client";
import { auth as olderAuth } from "@modelcontextprotocol/sdk/client/auth.js";
import { beforeAll, expect, test } from "vitest";
import { client, signUp } from "../support/client.ts";
import { CLIENTS, connectMcp } from "../support/mcp.ts";
import { authorize, CALLBACK, consent, oauthClient } from "../support/oauth.ts";

let owner;

beforeAll(async () => {
  owner = await signUp();
});

const ping = (token) =>
  client({}).send(
    "POST /mcp",
    { jsonrpc: "2.0", id: 1, method: "ping" },
    { Authorization: `Bearer ${token}`, Accept: "application/json, text/event-stream" },
  );

const tokenRequest = (form) =>
  client({}).send("POST /oauth/token", new URLSearchParams(form).toString(), {
    "Content-Type": "application/x-www-form-urlencoded",
  });

const refresh = ({ kept }, token = kept.tokens.refresh_token) =>
  tokenRequest({ grant_type: "refresh_token", refresh_token: token, client_id: kept.client.client_id });

async function begin(options) {
  const provider = oauthClient(options);
  await auth(provider, { serverUrl: `${owner.url}/mcp` });
  return provider.kept;
}

test("a 401 leads to metadata that offers PKCE and both kinds of registration", async () => {
  const refused = await client({}).send("POST /mcp", {});
  expect(refused.status).toBe(401);
  const [, address] = /resource_metadata="([^"]+)"/.exec(refused.headers.get("WWW-Authenticate"));
  expect(await (await fetch(address, { redirect: "error" })).json()).toMatchObject({
    resource: `${owner.url}/mcp`,
    authorization_servers: [owner.url],
  });
  expect(await client({}).call("GET /.well-known/oauth-authorization-server")).toMatchObject({
    code_challenge_methods_supported: ["S256"],
    client_id_metadata_document_supported: true,
    registration_endpoint: `${owner.url}/oauth/register`,
  });
});

test.for(Object.keys(CLIENTS))("%s connects by URL alone, and edits under its own name", async (name) => {
  const authProvider = await authorize(owner, {}, name.startsWith("client 1") ? olderAuth : auth);
  const mcp = await connectMcp({ url: owner.url, authProvider }, CLIENTS[name]);
  await mcp.use("edit_pipeline", { name, mutations: [{ type: "add_node", id: "out", op: "output" }] });
  expect((await owner.call("GET W/pipelines")).items[0]).toMatchObject({ name, updatedBy: "Desktop agent" });
  await mcp.close();
});

test("read access offers no tool that writes, and the token opens no REST route", async () => {
  const authProvider = await authorize(owner, { access: "read" });
  const mcp = await connectMcp({ url: owner.url, authProvider });
  expect((await mcp.client.listTools()).tools.filter(({ annotations }) => !annotations.readOnlyHint)).toEqual([]);
  expect(await mcp.call("edit_pipeline", { name: "No", mutations: [] }).catch(() => ({ isError: true }))).toMatchObject(
    { isError: true },
  );
  const headers = { Authorization: `Bearer ${authProvider.kept.tokens.access_token}` };
  expect((await client({ workspace: owner.workspace, headers }).send("GET W/pipelines")).status).toBe(401);
});

test("T1: refresh tokens rotate, and revoking ends both tokens at once", async () => {
  const person = await signUp();
  const provider = await authorize(person, { ceiling: "2" });
  const renewed = await (await refresh(provider)).json();
  expect(renewed.refresh_token).not.toBe(provider.kept.tokens.refresh_token);
  expect((await ping(renewed.access_token)).status).toBe(200);
  const { items } = await person.call("GET W/connections");
  expect(items).toMatchObject([{ name: "Desktop agent", role: "editor", ceiling: 2, host: "127.0.0.1" }]);
  await person.call(`DELETE W/connections/${items[0].id}`);
  expect((await ping(renewed.access_token)).status).toBe(401);
  expect(await (await refresh(provider, renewed.refresh_token)).json()).toMatchObject({ error: "invalid_grant" });
});

test("T1: a viewer can grant only reading, and a removed member's token ends", async () => {
  const member = await signUp();
  const { url } = await owner.call("POST W/invitations", { role: "viewer" });
  await member.call(`POST /api/invitations/${url.split("/").at(-1)}/accept`, {});
  const { kept } = await authorize(member, { workspace: owner.workspace, access: "edit" });
  expect(kept.tokens.scope).toBe("read");
  expect((await ping(kept.tokens.access_token)).status).toBe(200);
  await member.call(`POST /api/workspaces/${owner.workspace}/leave`, {});
  expect((await ping(kept.tokens.access_token)).status).toBe(401);
});

test("a code is useless without its verifier", async () => {
  const kept = await begin();
  const code = new URL((await consent(owner, kept.consentUrl)).headers.get("Location")).searchParams.get("code");
  const form = { grant_type: "authorization_code", code, client_id: kept.client.client_id, redirect_uri: CALLBACK };
  expect((await tokenRequest({ ...form, code_verifier: "x".repeat(50) })).status).toBe(400);
});

test("the consent page needs a sign-in, shows a client's name as text, and grants nothing that is not the person's", async () => {
  const { consentUrl } = await begin({ name: "<script>alert(1)</script>" });
  const route = consentUrl.pathname + consentUrl.search;
  expect((await client({}).send(`GET ${route}`)).headers.get("Location")).toBe(
    `/sign-in?${new URLSearchParams({ next: route })}`,
  );
  expect(await owner.text(`GET ${route}`)).toContain("Connect &lt;script&gt;");
  expect((await consent(owner, consentUrl, { workspace: (await signUp()).workspace })).status).toBe(400);
  expect((await consent(owner, consentUrl, { decision: "deny" })).headers.get("Location")).toContain(
    "error=access_denied",
  );
  expect((await owner.send(`POST ${route}`, "decision=allow", { Origin: "https://example.com" })).status).toBe(403);
});
