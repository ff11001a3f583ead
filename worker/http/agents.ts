import type { Hono } from "hono";
import { assertOwnOrigin } from "./origin.ts";

const door = () => import("../mcp/door.ts");

/** MCP and its OAuth, whose libraries load on first use. */
export function addAgentRoutes(app: Hono<{ Bindings: Env }>): void {
  for (const path of ["/mcp", "/.well-known/oauth-protected-resource/*"]) {
    app.all(path, async ({ req, env, executionCtx }) =>
      (await door()).handleMcp(req.raw, env, executionCtx as ExecutionContext),
    );
  }
  app.on(["GET", "POST"], "/oauth/authorize", async ({ req, env }) => {
    assertOwnOrigin(req.raw, env);
    return (await import("../auth/consent.ts")).handleConsent(req.raw, env);
  });
  for (const path of ["/oauth/*", "/.well-known/*"]) {
    app.all(path, async ({ req, env, executionCtx }) =>
      (await door()).handleOAuth(req.raw, env, executionCtx as ExecutionContext),
    );
  }
}
