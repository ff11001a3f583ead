import { DurableObject } from "cloudflare:workers";
import { makeCall, type Call, type Outcome } from "../models/calls.ts";
import type { SealedEndpoint } from "../models/endpoint.ts";
import { ProviderError } from "../models/providers/fault.ts";
import { logError } from "../storage/log.ts";
import { connect, fileReader } from "./gate/connection.ts";
import { eventResponse } from "./gate/events.ts";
import { LANE_WIDTH } from "./gate/lanes.ts";

/** Makes a few of a gate's calls at a time. It is named `<workspace>/<gate>/<number>`, and stores nothing. */
export class LaneObject extends DurableObject<Env> {
  readonly #flying = new Set<Promise<unknown>>();
  #last?: { settings: string; connection: ReturnType<typeof connect> };

  override async fetch(request: Request): Promise<Response> {
    const { call, endpoint } = await request.json<{ call: Call; endpoint: SealedEndpoint }>();
    return eventResponse([this.#inTurn(call, endpoint)]);
  }

  /** The gate sends no more than fit, but one that has restarted knows nothing of its earlier calls. */
  async #inTurn(call: Call, endpoint: SealedEndpoint): Promise<Outcome> {
    while (this.#flying.size >= LANE_WIDTH) await Promise.race(this.#flying);
    const outcome = this.#make(call, endpoint).finally(() => this.#flying.delete(outcome));
    this.#flying.add(outcome);
    return outcome;
  }

  async #make(call: Call, endpoint: SealedEndpoint): Promise<Outcome> {
    const [workspace = ""] = (this.ctx.id.name ?? "").split("/");
    const settings = JSON.stringify(endpoint);
    if (this.#last?.settings !== settings)
      this.#last = { settings, connection: connect(this.env, workspace, endpoint) };
    try {
      return await makeCall(call, await this.#last.connection, fileReader(this.env, workspace));
    } catch (error) {
      if (error instanceof ProviderError) return { fault: error.fault };
      logError("call_failed", error);
      return { fault: { kind: "transient", message: "The call could not be made." } };
    }
  }
}
