import { ApiError, locate, readReply, urlOf, type Input, type Reply, type Route } from "../web/src/lib/api/client.ts";
import { Failure } from "./failure.ts";

type InWorkspace<R extends Route> = Omit<Input<R>, "workspace">;

/** One workspace of one server, through the same typed routes as the web app. */
export class Api {
  readonly server: string;
  readonly workspace: string;
  readonly #headers: Record<string, string>;

  constructor(server: string, headers: Record<string, string>, workspace = "") {
    this.server = server;
    this.workspace = workspace;
    this.#headers = headers;
  }

  /** In the workspace that the credentials reach. */
  static async enter(server: string, headers: Record<string, string>): Promise<Api> {
    const { items } = await new Api(server, headers).call("GET /api/workspaces", {});
    return new Api(server, headers, items[0]?.id);
  }

  async call<R extends Route>(route: R, input: InWorkspace<R>, bytes?: Blob): Promise<Reply<R>> {
    const response = await this.open(route, input, bytes);
    return readReply(response.status, await response.text());
  }

  /** The response, unread. A refusal is thrown. */
  async open<R extends Route>(route: R, given: InWorkspace<R>, bytes?: Blob): Promise<Response> {
    const input = { ...given, workspace: this.workspace } as unknown as Input<R>;
    const { method, path, rest } = locate(route, input);
    const json = !bytes && method !== "GET" && method !== "DELETE";
    const response = await fetch(this.server + (json ? path : urlOf(route, input)), {
      method,
      headers: json ? { ...this.#headers, "content-type": "application/json" } : this.#headers,
      body: json ? JSON.stringify(rest) : bytes,
      redirect: "error",
    }).catch(({ cause, message }: Error) => {
      throw new Unreachable(`${this.server} cannot be reached: ${(cause as Error | undefined)?.message || message}`);
    });
    return response.ok ? response : readReply(response.status, await response.text());
  }
}

export class Unreachable extends Failure {}

/** The server that `--server` names, with the key in `SLUICE_KEY`. */
export function connect(server: string): Promise<Api> {
  const url = URL.parse(server);
  if (!url || !/^https?:$/.test(url.protocol))
    throw new Failure("--server takes a URL, such as https://sluice.example.com.");
  const key = process.env.SLUICE_KEY?.trim();
  if (!key) throw new Failure(`Set SLUICE_KEY to an API key. Make one in the workspace's settings at ${url.origin}.`);
  return Api.enter(url.origin, { authorization: `Bearer ${key}` }).catch((error: unknown) => {
    if (error instanceof SyntaxError) throw new Failure(`${url.origin} does not answer as Sluice does.`);
    throw error instanceof ApiError && error.status === 401
      ? new Failure(`${url.origin} does not know the key in SLUICE_KEY. It may have been revoked.`)
      : error;
  });
}
