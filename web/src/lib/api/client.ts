import { error as errorPage } from "@sveltejs/kit";
import { parseJson } from "#worker/fields/values.ts";
import type { Problem } from "#worker/pipeline/problems.ts";
import type { RefusalBody } from "#worker/pipeline/refusal.ts";
import type { Input, Reply, Route } from "./routes.ts";

export type { Input, Item, Reply, Route } from "./routes.ts";

/** A refusal by the service. The status is 0 where it could not be reached. */
export class ApiError extends Error {
  readonly status: number;
  readonly code: string;
  readonly problems: Problem[];

  constructor(status: number, { code, message, problems = [] }: RefusalBody) {
    super(message);
    this.status = status;
    this.code = code;
    this.problems = problems;
  }
}

export const unreachable = (): ApiError =>
  new ApiError(0, { code: "unreachable", message: "Sluice cannot be reached. Check your connection and try again." });

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** For a `load` function: a failure becomes the error page, with its message. */
export const orErrorPage = <T>(work: Promise<T>): Promise<T> =>
  work.catch((error: unknown) => errorPage((error instanceof ApiError && error.status) || 503, messageOf(error)));

/** Fills in the route's path parameters, and returns what is left of the input. */
export function locate(route: string, input: object) {
  const [method = "GET", pattern = ""] = route.split(" ");
  const rest: Record<string, unknown> = { ...input };
  const path = pattern.replace(/^W/, "/api/workspaces/:workspace").replace(/:(\w+)/g, (_, name: string) => {
    const value = encodeURIComponent(String(rest[name]));
    delete rest[name];
    return value;
  });
  return { method, path, rest };
}

/** The address of a route with its input in the query, for links, images and raw uploads. */
export function urlOf<R extends Route>(route: R, input: Input<R>): string {
  const { path, rest } = locate(route, input);
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(rest)) {
    for (const each of [value ?? []].flat()) query.append(name, String(each));
  }
  return query.size ? `${path}?${query}` : path;
}

/** The value in a reply's text, or its refusal thrown. The sign-in routes give theirs unwrapped. */
export function readReply<T>(status: number, text: string): T {
  if (status < 400) return parseJson<T>(text || "null");
  const body = text.startsWith("{") ? parseJson<Partial<RefusalBody> & { error?: RefusalBody }>(text) : {};
  const { code = "failed", message = `The request failed with status ${status}.`, problems } = body.error ?? body;
  throw new ApiError(status, { code, message, problems });
}

export async function request<T>(method: string, url: string, body?: object, signal?: AbortSignal): Promise<T> {
  const json = body && { body: JSON.stringify(body), headers: { "content-type": "application/json" } };
  const [status, text] = await fetch(url, { method, signal, ...json })
    .then(async (response) => [response.status, await response.text()] as const)
    .catch((error: unknown) => Promise.reject(signal?.aborted ? error : unreachable()));
  return readReply(status, text);
}

/** Calls an action by its route: `api("GET W/datasets/:name", { workspace, name })`. Throws `ApiError`. */
export function api<R extends Route>(route: R, input: Input<R>, signal?: AbortSignal): Promise<Reply<R>> {
  const { method, path, rest } = locate(route, input);
  return method === "GET" || method === "DELETE"
    ? request(method, urlOf(route, input), undefined, signal)
    : request(method, path, rest, signal);
}
