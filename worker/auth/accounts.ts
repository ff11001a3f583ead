import { z } from "zod";
import { notFound, Refusal } from "../pipeline/refusal.ts";
import { readText } from "../storage/request-body.ts";
import { countAttempt, excuseAttempt, type Limit } from "./attempts.ts";
import { identify } from "./credentials.ts";
import { AUTH_ROUTES } from "./routes.ts";
import { evictEverywhere } from "./workspaces.ts";

const MOST_BODY_BYTES = 16_384;

const bodyShape = z.looseObject({ email: z.string().optional(), name: z.string().trim().min(1).max(100).optional() });

/** Limits on guessing passwords, where only failures count. `account` is an address, or a user's id. */
const guessLimits = (address: string, account: string): Limit[] => [
  { key: `guess ${address} ${account}`, most: 10, minutes: 10 },
  { key: `guess ${account}`, most: 100, minutes: 60 },
];

function otherLimits(env: Env, route: string, address: string, email: string): Limit[] {
  // Locally every client has the same address.
  const perAddress = (most: number, minutes: number) => ({
    key: `${route} ${address}`,
    most: env.LOCAL ? most * 100 : most,
    minutes,
  });
  if (route === "/sign-up/email") return [perAddress(30, 60)];
  if (route === "/request-password-reset" || route === "/send-verification-email") {
    return [perAddress(30, 60), { key: `${route} ${email}`, most: 5, minutes: 60 }];
  }
  return [perAddress(100, 10)];
}

/** Serves /api/auth/*: better-auth behind exact rate limits, with errors in the form that every other route uses. */
export async function handleAuth(request: Request, env: Env): Promise<Response> {
  const route = new URL(request.url).pathname.slice("/api/auth".length);
  if (!Object.hasOwn(AUTH_ROUTES, route)) throw notFound("route");
  const { authOf } = await import("./better-auth.ts");
  if (request.method !== "POST") return withOurErrors(await authOf(env).handler(request));

  const body = await readBody(request);
  const address = request.headers.get("cf-connecting-ip") ?? "";
  const email = body.email?.toLowerCase() ?? "";
  const who = route === "/change-password" || route === "/sign-out" ? await identify(request, env) : undefined;
  const changing = route === "/change-password" ? who?.user : undefined;
  const account = route === "/sign-in/email" ? email : changing;
  const guesses = account === undefined ? [] : guessLimits(address, account);
  const exceeded = await countAttempt(env, [...otherLimits(env, route, address, email), ...guesses]);
  if (exceeded) {
    const { most, minutes, wait } = exceeded;
    const message = `Too many attempts: the most is ${most} in ${minutes} minutes. Try again in ${Math.ceil(wait / 60)} min.`;
    const error = { code: "rate_limited", message };
    return Response.json({ error }, { status: 429, headers: { "retry-after": String(wait) } });
  }

  const headers = new Headers(request.headers);
  headers.set("content-type", "application/json");
  headers.delete("content-length");
  const sent = JSON.stringify(changing ? { ...body, revokeOtherSessions: true } : body);
  const response = await authOf(env).handler(new Request(request.url, { method: "POST", headers, body: sent }));
  if (response.ok) await excuseAttempt(env, guesses);
  if (response.ok && changing) await evictEverywhere(env, changing);
  else if (response.ok && who?.session) await evictEverywhere(env, who.user, who.session);
  return withOurErrors(response);
}

async function readBody(request: Request): Promise<z.output<typeof bodyShape>> {
  const text = await readText(request, MOST_BODY_BYTES);
  try {
    return bodyShape.parse(JSON.parse(text || "{}"));
  } catch (error) {
    throw new Refusal(
      400,
      "bad_request",
      error instanceof z.ZodError ? z.prettifyError(error) : "The body is not valid JSON.",
    );
  }
}

async function withOurErrors(response: Response): Promise<Response> {
  if (response.status < 400) return response;
  const { code = "auth_failed", message = "That did not work. Try again." } =
    (await response.json<{ code?: string; message?: string } | null>().catch(() => null)) ?? {};
  return Response.json({ error: { code: code.toLowerCase(), message } }, { status: response.status });
}
