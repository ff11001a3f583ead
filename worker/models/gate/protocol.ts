import type { Answer } from "../calls.ts";
import type { Exchange, Halt, ModelRequest, SpendKind, Tally } from "../contract.ts";
import type { SealedEndpoint } from "../endpoint.ts";

/** One row's need of one reply or vector. An account that asks for the same one again gets the same result. */
export interface Need {
  node: string;
  /** The row's id, and which of the row's equal requests this is. */
  owner: string;
  /** The hash of the request as it was first put. */
  key: string;
  /** Above zero, the request carries a correction, and is never answered from the cache. */
  attempt: number;
}

export const slotOf = ({ node, owner, key, attempt }: Need): string => `${node} ${attempt} ${key} ${owner}`;

export type Ask =
  | { type: "reply"; need: Need; request: ModelRequest }
  | { type: "vectors"; needs: Need[]; texts: string[] }
  /** The reply that met this need was invalid, and must not be reused. */
  | { type: "reject"; need: Need };

/** Whose calls these are: a run's or a preview's. */
export interface Asker {
  account: string;
  kind: SpendKind;
  cache: "use" | "bypass" | "only";
  endpoint: SealedEndpoint;
}

export type Served = { answer: Answer } & Omit<Exchange, "request" | "reply" | "error">;

/** One `Served` for each need of an ask, or why the ask must wait. */
export type Result = { served: Served[] } | { halt: Pick<Halt, "code" | "message"> };

export interface Charge {
  account: string;
  kind: SpendKind;
  node: string;
  endpoint: string;
  at: number;
  tally: Tally;
}

/** What a gate has set aside for an account, and how much more it would like. */
export interface Hold {
  account: string;
  held: number;
  wanted: number;
  /** Less than this is of no use, and would only be kept from another gate. */
  least: number;
}

export interface Grant {
  /** Added to the hold. Below zero where a limit has been lowered. */
  more: number;
  /** What is left under the tighter limit, leaving all holds aside. */
  room: number;
  limit: { code: "budget" | "monthly_cap"; amount: number };
  stopped: boolean;
}
