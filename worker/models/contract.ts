import type { FileRef } from "../fields/values.ts";

export type Capability = "text" | "vision" | "embeddings" | "batch";

export interface Message {
  role: "user" | "assistant";
  content: string | (string | FileRef)[];
}

/** The settings that every model operator offers; see `modelParams`. */
export interface ModelSettings {
  /** The name of a model endpoint. */
  model: string;
  system?: string;
  max_tokens?: number;
  temperature?: number;
  effort?: "low" | "medium" | "high";
  batch?: boolean;
}

export interface ModelRequest extends ModelSettings {
  messages: Message[];
  /** Asks for one JSON object of this JSON Schema. The caller's `read` still checks it. */
  schema?: Record<string, unknown>;
  /** Asks for the reasoning where a provider would otherwise leave it out of the reply. */
  keepReasoning?: boolean;
}

/** A whole answer: one that was cut off or refused never gets this far. `text` holds no reasoning. */
export interface Reply {
  text: string;
  reasoning?: string;
}

/** Model access for one row at one node. A rejection fails the row, unless it is a `Halt`. */
export interface RowModels {
  /**
   * Each call gets a reply of its own, even for an equal request (R7). When `read` throws `InvalidReply`, the
   * model is asked again with its message, and the invalid reply is never reused.
   */
  ask<T>(request: ModelRequest, read: (reply: Reply) => T): Promise<T>;
  /** One vector for each text, in order. */
  embed(model: string, texts: string[]): Promise<number[][]>;
}

/** One request with what came back, kept for previews and traces. */
export interface Exchange {
  request: ModelRequest;
  reply?: Reply;
  error?: string;
  cached: boolean;
  inputTokens: number;
  outputTokens: number;
  /** Dollars that the reply cost when it was made; null where the price is unknown. */
  cost: number | null;
  milliseconds: number;
}

/** Model access for one run or preview. The same node and row id get the same replies again after a crash. */
export interface Models {
  forRow(node: string, rowId: string, record?: (exchange: Exchange) => void): RowModels;
}

export class InvalidReply extends Error {}

/**
 * Not this row's fault, so the row must not be failed: the run stops where it is and can go on later (R3).
 * Operators let it through. `waiting` means that a Message Batch is still under way.
 */
export class Halt extends Error {
  readonly code: "budget" | "monthly_cap" | "endpoint" | "stopped" | "call_limit" | "waiting";

  constructor(code: Halt["code"], message: string) {
    super(message);
    this.code = code;
  }
}

export interface Tool {
  name: string;
  description: string;
  /** A JSON Schema of type `object`. */
  inputSchema: Record<string, unknown>;
}

export interface ToolCall {
  id: string;
  name: string;
  /** The text as it came, where the model wrote arguments that are not JSON. */
  input: unknown;
}

/** Store it whole and send it back unchanged: `native` holds signed reasoning that the provider wants again. */
export interface AssistantMessage {
  role: "assistant";
  text: string;
  toolCalls: ToolCall[];
  native?: { model: string; content: unknown };
}

export type ChatMessage =
  | { role: "user"; text: string }
  | AssistantMessage
  | { role: "tool"; results: { id: string; text: string; isError?: boolean }[] };

/** What an account has used. Tokens and cost are of the calls that it paid for, not of the cached ones. */
export interface Tally {
  calls: number;
  cachedCalls: number;
  inputTokens: number;
  outputTokens: number;
  /** Dollars, over the calls whose price is known. */
  cost: number;
  /** The tokens of the calls whose price is not. */
  unpricedTokens: number;
}

export interface AccountUsage extends Tally {
  nodes: Record<string, Tally>;
}

export type SpendKind = "run" | "preview" | "chat" | "test";

export const DEFAULT_BUDGET = 5;

/** The most calls that a preview makes for one node (R10). */
export const PREVIEW_CALLS = 20;
