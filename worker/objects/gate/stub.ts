import { apiRoot, type Endpoint } from "../../models/endpoint.ts";
import { sha256 } from "../../storage/ids.ts";
import type { GateParts } from "../gate.ts";
import { remote, type Remote } from "../parts.ts";

/** The cache belongs to the URL and the model, so it survives renaming an endpoint or changing its key (R7). */
export const gateIdOf = async (endpoint: Pick<Endpoint, "provider" | "baseUrl" | "model">): Promise<string> =>
  (await sha256(JSON.stringify([endpoint.provider, apiRoot(endpoint), endpoint.model]))).slice(0, 32);

export const gateStub = (env: Env, workspace: string, gate: string) => env.GATE.getByName(`${workspace}/${gate}`);

export const gateOf = (env: Env, workspace: string, gate: string): Remote<GateParts> =>
  remote(() => gateStub(env, workspace, gate));
