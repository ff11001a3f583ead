import type { Call, Outcome } from "../../models/calls.ts";
import type { SealedEndpoint } from "../../models/endpoint.ts";
import { sleep } from "../../models/waiting.ts";
import type { GateHost } from "../gate.ts";
import { post, readEvents } from "./events.ts";

/** An object may have six connections awaiting headers; one is left spare. */
export const LANE_WIDTH = 5;

const GATHER_MS = 1;

/** Spreads a gate's calls over as many lane objects as they need. */
export class Lanes {
  readonly #host: GateHost;
  readonly #loads: number[] = [];
  #gathering?: Promise<void>;

  constructor(host: GateHost) {
    this.#host = host;
  }

  async send(call: Call, endpoint: SealedEndpoint): Promise<Outcome> {
    const { env, workspace, id } = this.#host;
    const roomy = this.#loads.findIndex((load) => load < LANE_WIDTH);
    const lane = roomy >= 0 ? roomy : this.#loads.push(0) - 1;
    this.#loads[lane]!++;
    const outcome = await new Promise<Outcome>((resolve) => {
      const lost = () => resolve({ fault: { kind: "transient", message: "The call was interrupted." } });
      const stub = env.LANE.getByName(`${workspace}/${id}/${lane}`);
      readEvents(post(stub, { call, endpoint }), resolve).then(lost, lost);
    });
    this.#loads[lane]!--;
    // Replies that come close together go on together, and so are stored in one commit.
    await (this.#gathering ??= sleep(GATHER_MS).finally(() => (this.#gathering = undefined)));
    return outcome;
  }
}
