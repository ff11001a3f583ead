import { OAuthAuthorizationServer, OAuthError } from "@cloudflare/workers-oauth-provider";
import { eq } from "drizzle-orm";
import { logError } from "../storage/log.ts";
import { connections } from "../storage/tables/accounts/workspaces.ts";
import type { Credential } from "./caller.ts";
import { accountsDb } from "./database.ts";

export const SCOPES = ["read", "edit"];

const DAY_SECONDS = 86_400;
const USE_NOTED_EVERY_MS = 3_600_000;

/** All that a token carries. What it may do is read from the connection's row. */
export interface TokenProps {
  connection: string;
}

export const mcpUrl = (env: Env): string => `${env.PUBLIC_ORIGIN}/mcp`;

const findConnection = (env: Env, id: string) =>
  accountsDb(env).select().from(connections).where(eq(connections.id, id)).get();

let server: OAuthAuthorizationServer<Env> | undefined;

/** Discovery, registration, tokens and revocation for MCP clients. */
export const authorizationServer = (env: Env): OAuthAuthorizationServer<Env> =>
  (server ??= new OAuthAuthorizationServer<Env>({
    issuer: env.PUBLIC_ORIGIN,
    resources: [mcpUrl(env)],
    authorizeEndpoint: "/oauth/authorize",
    tokenEndpoint: "/oauth/token",
    clientRegistrationEndpoint: "/oauth/register",
    clientIdMetadataDocumentEnabled: true,
    scopesSupported: [...SCOPES, "offline_access"],
    refreshTokenIdleTTL: 90 * DAY_SECONDS,
    onError({ status, code }) {
      if (status >= 500) logError("oauth_failed", undefined, { code });
    },
    async tokenExchangeCallback({ props, env: bindings }) {
      if (await findConnection(bindings, (props as TokenProps).connection)) return;
      throw new OAuthError("invalid_grant", { description: "The connection was revoked." });
    },
  }));

/** The agent behind an OAuth access token, while its connection stands (T1). */
export async function identifyAgent(token: string, env: Env): Promise<Credential | undefined> {
  const valid = await authorizationServer(env).validateToken<TokenProps>(mcpUrl(env), token, env);
  const row = valid && (await findConnection(env, valid.props.connection));
  if (!row) return undefined;
  const { id, name, user, workspace, role, ceiling, usedAt } = row;
  if (Date.now() - (usedAt ?? 0) > USE_NOTED_EVERY_MS) {
    await accountsDb(env).update(connections).set({ usedAt: Date.now() }).where(eq(connections.id, id));
  }
  const grant = { workspace, role: valid.scope.includes("edit") ? role : "viewer", ceiling } as const;
  return { kind: "agent", id, name, user, grant };
}
