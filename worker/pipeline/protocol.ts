import type { Schema } from "../fields/types.ts";
import type { Pipeline } from "./document.ts";
import type { Mutation } from "./mutations.ts";
import type { Problem } from "./problems.ts";
import type { RefusalBody } from "./refusal.ts";

export interface Author {
  kind: "person" | "agent" | "key" | "trigger";
  id: string;
  name: string;
}

/** A node's ports by name, each with its schema, or null where that is not known yet (P4). */
export interface NodeSchemas {
  inputs: Record<string, Schema | null>;
  outputs: Record<string, Schema | null>;
}

/** What validation derives from a pipeline. */
export interface Checked {
  schemas: Record<string, NodeSchemas>;
  problems: Problem[];
}

export interface PipelineState extends Pipeline, Checked {
  id: string;
  version: number;
}

export interface Peer {
  /** One tab, or one agent. */
  client: string;
  author: Author;
  selected: string[];
}

export interface Edit {
  type: "edit";
  id: string;
  baseVersion: number;
  mutations: Mutation[];
}

export type ClientMessage = Edit | { type: "select"; nodes: string[] };

export interface Change {
  type: "change";
  version: number;
  /** The batch's id, by which its sender knows it. */
  id?: string;
  client?: string;
  author: Author;
  /** In normal form: `add_node` has no `from`, and edges name their ports. */
  mutations: Mutation[];
  /** Only those that changed. */
  schemas: Checked["schemas"];
  problems: Problem[];
}

/** The socket is at `W/pipelines/:id/socket?client=ID`. It sends a snapshot, then every change in order (P8). */
export type ServerMessage =
  | { type: "snapshot"; state: PipelineState; peers: Peer[]; canEdit: boolean }
  | Change
  /** The edit was committed before, and this was a resend. */
  | { type: "ack"; id: string; version: number }
  | { type: "rejected"; id?: string; error: RefusalBody }
  /** A dataset or model endpoint changed under the pipeline. */
  | ({ type: "checked" } & Checked)
  | { type: "presence"; peers: Peer[] }
  /** News from the pipeline's runs, chat or triggers. */
  | { type: "event"; topic: "run" | "chat" | "triggers"; data: unknown };

/** A longer message is refused unread, so its rejection names no edit. */
export const MAX_MESSAGE_CHARS = 2_000_000;

/** Close codes after which a client must not reconnect. */
export const CLOSED_ACCESS_ENDED = 4403;
export const CLOSED_DELETED = 4404;
