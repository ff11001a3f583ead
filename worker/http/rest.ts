import type { Context as HonoContext, Hono } from "hono";
import type { AccountContext, Action, Context, PublicContext } from "../actions/action.ts";
import { actions } from "../actions/index.ts";
import { authorize, perform } from "../actions/perform.ts";
import { admit, identify } from "../auth/credentials.ts";
import { isObject } from "../fields/values.ts";
import { MAX_JSON_BYTES, parseJsonInput } from "../pipeline/input.ts";
import { Refusal } from "../pipeline/refusal.ts";
import { readText } from "../storage/request-body.ts";
import { fromText, methodAndPath, takesJson } from "./routes.ts";

type Call = HonoContext<{ Bindings: Env }>;

/** Gives every action its route. */
export function addRestRoutes(app: Hono<{ Bindings: Env }>): void {
  for (const action of actions) {
    const { method, path } = methodAndPath(action);
    app.on(method, path, async (call) => {
      const context = await contextFor(action, call);
      // Before the body is read, so that a stranger costs nothing and learns nothing.
      authorize(action, context);
      const result = await perform(action, await inputOf(action, call), context);
      if (result instanceof Response) return result;
      return Response.json(result, { status: action.finished?.(result) ? 200 : action.status });
    });
  }
}

async function contextFor({ access }: Action, { env, req }: Call): Promise<PublicContext | AccountContext | Context> {
  const open = { env, origin: env.PUBLIC_ORIGIN, request: req.raw };
  const credential = access === "public" ? undefined : await identify(req.raw, env);
  if (!credential) return open;
  if (access === "account") return { ...open, credential };
  const workspace = req.param("workspace") ?? "";
  return { ...open, workspace, caller: await admit(env, credential, workspace) };
}

async function inputOf(action: Action, { req }: Call): Promise<Record<string, unknown>> {
  const typed = (entries: [string, string[] | undefined][]) =>
    Object.fromEntries(
      entries
        .filter(([name]) => Object.hasOwn(action.input.shape, name))
        .map(([name, texts = []]) => [name, fromText(action, name, texts)]),
    );
  const path = typed(Object.entries<string>(req.param()).map(([name, text]) => [name, [text]]));
  if (!takesJson(action)) return { ...typed(Object.entries(req.queries())), ...path };
  const text = await readText(req.raw, MAX_JSON_BYTES);
  const body = text.trim() ? parseJsonInput(text) : {};
  if (!isObject(body)) throw new Refusal(400, "bad_json", "The body must be a JSON object.");
  return { ...body, ...path };
}
