import { OAuthResourceServer } from "@cloudflare/workers-oauth-provider";
import { createMcpHandler } from "agents/mcp/server";
import { countAttempt } from "../auth/attempts.ts";
import type { Credential } from "../auth/caller.ts";
import { admit, identify, KEY_PREFIX } from "../auth/credentials.ts";
import { authorizationServer, identifyAgent, mcpUrl, SCOPES } from "../auth/oauth.ts";
import { MAX_JSON_BYTES, parseJsonInput } from "../pipeline/input.ts";
import { Refusal } from "../pipeline/refusal.ts";
import { readText } from "../storage/request-body.ts";
import { mcpServer } from "./server.ts";

const PARSE_ERROR = -32_700;

async function answer(request: Request, env: Env, credential: Credential): Promise<Response> {
  const workspace = credential.grant?.workspace ?? "";
  const context = { env, origin: env.PUBLIC_ORIGIN, workspace, caller: await admit(env, credential, workspace) };
  // The app has checked the origin. No page calls this route, so it needs no CORS.
  const handler = createMcpHandler(() => mcpServer(context), { corsOptions: false, allowedOriginHostnames: "*" });
  if (request.method !== "POST") return handler.fetch(request);
  let parsedBody: unknown;
  try {
    // Parsed here, since the SDK would round long numbers.
    parsedBody = parseJsonInput(await readText(request, MAX_JSON_BYTES));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const reply = { jsonrpc: "2.0", id: null, error: { code: PARSE_ERROR, message: error.message } };
    return Response.json(reply, { status: error.status });
  }
  return handler.fetch(request, { parsedBody });
}

let resource: OAuthResourceServer<Env, Credential> | undefined;

/** Serves /mcp, to the bearer of a key or an OAuth token, and the metadata that its 401 points to. */
export function handleMcp(request: Request, env: Env, execution: ExecutionContext): Promise<Response> {
  resource ??= new OAuthResourceServer<Env, Credential>({
    resourceMetadata: { resource: mcpUrl(env), authorization_servers: [env.PUBLIC_ORIGIN], resource_name: "Sluice" },
    requiredScopes: SCOPES,
    validateToken: (bindings, asked) => async (audience, token) => {
      const props = await (token.startsWith(KEY_PREFIX) ? identify(asked, bindings) : identifyAgent(token, bindings));
      return props ? { props, audience } : null;
    },
    handler: { fetch: (asked, bindings, { props }) => answer(asked, bindings, props) },
  });
  return resource.fetch(atPublicOrigin(request, env), env, execution);
}

/** Serves OAuth discovery, client registration and tokens. */
export async function handleOAuth(request: Request, env: Env, execution: ExecutionContext): Promise<Response> {
  if (request.method === "POST" && new URL(request.url).pathname === "/oauth/register") {
    // Claude registers from a few shared addresses, so the limit is generous.
    const key = `register ${request.headers.get("cf-connecting-ip")}`;
    const exceeded = await countAttempt(env, [{ key, most: 600, minutes: 10 }]);
    if (exceeded) throw new Refusal(429, "rate_limited", `Too many registrations. Try again in ${exceeded.wait} s.`);
  }
  return authorizationServer(env).fetch(request, env, execution);
}

/** The local server also answers as `localhost`, where a key must work as well. */
const atPublicOrigin = (request: Request, env: Env): Request =>
  new Request(request.url.replace(/^http:\/\/localhost:\d+/, env.PUBLIC_ORIGIN), request);
