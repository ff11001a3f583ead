import migrations from "../../drizzle/gate/migrations.js";
import { Halt } from "../models/contract.ts";
import type { Ask, Asker, Result } from "../models/gate/protocol.ts";
import { logError } from "../storage/log.ts";
import { Batches } from "./gate/batches.ts";
import { Calls } from "./gate/calls.ts";
import { Charges } from "./gate/charges.ts";
import { Replies } from "./gate/replies.ts";
import { eventResponse } from "./gate/events.ts";
import { PartsObject, type Host } from "./host.ts";

export interface GateParts {
  replies: Replies;
  charges: Charges;
  batches: Batches;
  calls: Calls;
}

export type GateHost = Host<GateParts> & { workspace: string; id: string };

function haltedBy(error: unknown): Result {
  if (error instanceof Halt) return { halt: { code: error.code, message: error.message } };
  logError("gate_failed", error);
  return { halt: { code: "endpoint", message: "Sluice could not make a model call, through a fault of its own." } };
}

/** All of one workspace's calls to one model at one URL, and their cache. It is named `<workspace>/<id>`. */
export class GateObject extends PartsObject<GateParts> {
  constructor(state: DurableObjectState, env: Env) {
    super(state, env, migrations);
  }

  protected makeParts(base: Host<GateParts>): GateParts {
    const [workspace = "", id = ""] = (this.ctx.id.name ?? "").split("/");
    const host = Object.assign(base, { workspace, id });
    const charges = new Charges(host);
    return { replies: new Replies(host), charges, batches: new Batches(host, charges.purse), calls: new Calls(host) };
  }

  /** Answers each ask as soon as it can. The output gate holds an answer back until its reply is stored (R4). */
  override async fetch(request: Request): Promise<Response> {
    const { asker, asks } = await request.json<{ asker: Asker; asks: Ask[] }>();
    const results = this.host.parts.calls.serve(asker, asks);
    return eventResponse(results.map((result) => result.then((served) => ({ served }), haltedBy)));
  }
}
