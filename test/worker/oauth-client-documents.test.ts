import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { auth } from "@modelcontextprotocol/client";
import { afterAll, beforeAll, expect, test } from "vitest";
import { serve } from "../../cli/serve.ts";
import { signUp } from "../support/client.ts";
import { connectMcp } from "../support/mcp.ts";
import { authorize, oauthClient } from "../support/oauth.ts";

const data = mkdtempSync(join(tmpdir(), "sluice-"));
const published = new Map();
let server, owner;

/** Answers the Worker's every outbound request, so that none leaves the process. */
const outboundService = ({ url }) =>
  published.has(url) ? Response.json(published.get(url)) : new Response(null, { status: 404 });

beforeAll(async () => {
  server = await serve({ port: 0, data, log: () => undefined, adjust: (worker) => ({ ...worker, outboundService }) });
  owner = await signUp({ url: server.url });
});

afterAll(async () => {
  await server.stop();
  rmSync(data, { recursive: true, force: true });
});

/** A client that is known by the URL of its metadata. `changes` are made to the published copy, and null removes it. */
function documented(name, changes = {}) {
  const provider = { ...oauthClient({ name }), clientMetadataUrl: `https://agent.example/${name}.json` };
  const document = { ...provider.clientMetadata, client_id: provider.clientMetadataUrl, ...changes };
  if (changes) published.set(provider.clientMetadataUrl, document);
  return provider;
}

test("a client connects by its metadata document, without registering", async () => {
  const authProvider = await authorize(owner, {}, auth, documented("Published"));
  expect(authProvider.kept.client.client_id).toBe("https://agent.example/Published.json");
  const mcp = await connectMcp({ url: owner.url, authProvider });
  await mcp.use("edit_pipeline", { name: "Mine", mutations: [{ type: "add_node", id: "out", op: "output" }] });
  expect((await owner.call("GET W/pipelines")).items[0]).toMatchObject({ name: "Mine", updatedBy: "Published" });
  await mcp.close();
});

test.for([
  ["Missing", null, "could not be read"],
  ["Borrowed", { client_id: "https://other.example/client.json" }, "could not be read"],
  ["Misdirected", { redirect_uris: ["https://agent.example/callback"] }, "redirect"],
])("a client whose document is %s gets no consent page", async ([name, changes, why]) => {
  const provider = documented(name, changes);
  await auth(provider, { serverUrl: `${owner.url}/mcp` });
  const { pathname, search } = provider.kept.consentUrl;
  const page = await owner.send(`GET ${pathname}${search}`);
  expect([page.status, await page.text()]).toEqual([400, expect.stringContaining(why)]);
});
