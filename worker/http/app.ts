import { Hono } from "hono";
import { routePath } from "hono/route";
import { handleAuth } from "../auth/accounts.ts";
import { checkAccounts, checkConfiguration } from "../auth/configuration.ts";
import { Refusal } from "../pipeline/refusal.ts";
import { newId } from "../storage/ids.ts";
import { log, logError } from "../storage/log.ts";
import { addAgentRoutes } from "./agents.ts";
import { openApi } from "./openapi.ts";
import { assertOwnOrigin } from "./origin.ts";
import { addRestRoutes } from "./rest.ts";

export const app = new Hono<{ Bindings: Env }>();

app.use(async (call, next) => {
  const request = newId("req");
  const started = Date.now();
  await next();
  const { status } = call.res;
  // The route's pattern, never the path or query, which may hold a token.
  const facts = {
    request,
    method: call.req.method,
    route: routePath(call, -1),
    status,
    run: /run_[\da-f]+/.exec(call.req.path)?.[0],
  };
  if (call.error && !(call.error instanceof Refusal)) logError("request_failed", call.error, facts);
  else if (!call.env.LOCAL) log("request", { ...facts, milliseconds: Date.now() - started });
  if (status === 101) return;
  call.header("X-Request-Id", request);
  call.header("X-Content-Type-Options", "nosniff");
  if (!call.res.headers.has("Cache-Control")) call.header("Cache-Control", "no-store");
});

app.use(async (call, next) => {
  checkConfiguration(call.env);
  if (call.req.path.startsWith("/api/") || call.req.path === "/mcp") assertOwnOrigin(call.req.raw, call.env);
  await next();
});

app.get("/api/health", async (call) => {
  await checkAccounts(call.env);
  return call.json({ ok: true });
});
app.get("/api/openapi.json", (call) =>
  call.body(openApi(call.env.PUBLIC_ORIGIN), 200, { "Content-Type": "application/json" }),
);
addRestRoutes(app);
addAgentRoutes(app);
app.all("/api/auth/*", (call) => handleAuth(call.req.raw, call.env));

app.notFound((call) =>
  call.json({ error: { code: "not_found", message: "There is no such route. See /api/openapi.json." } }, 404),
);

app.onError((error, call) =>
  error instanceof Refusal
    ? call.json({ error: error.body }, error.status, error.status === 429 ? { "Retry-After": "60" } : {})
    : call.json({ error: { code: "internal", message: "Something went wrong on our side. Try again." } }, 500),
);
