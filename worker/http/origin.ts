import { Refusal } from "../pipeline/refusal.ts";

/** The local server answers under either name of loopback. */
function ownOrigins({ PUBLIC_ORIGIN, LOCAL }: Env): string[] {
  return LOCAL ? [PUBLIC_ORIGIN, PUBLIC_ORIGIN.replace("//127.0.0.1", "//localhost")] : [PUBLIC_ORIGIN];
}

/** Refuses what another site's page sends. A request with no `Origin` comes from a program, and is allowed. */
export function assertOwnOrigin(request: Request, env: Env): void {
  const origin = request.headers.get("Origin");
  if (origin !== null && !ownOrigins(env).includes(origin)) {
    throw new Refusal(403, "foreign_origin", "Requests from other sites are not allowed.");
  }
}
