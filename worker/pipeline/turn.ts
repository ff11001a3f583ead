import type { Author } from "./protocol.ts";

export type TurnStep =
  /** Markdown from the model. */
  | { type: "text"; text: string }
  | {
      type: "tool";
      name: string;
      /** What it does, in words for a person. */
      title: string;
      state: "running" | "done" | "failed";
      /** What the model was told. */
      result?: string;
    };

/** A run that would cost money, which the assistant leaves to a person to start. */
export interface Approval {
  state: "asked" | "approved" | "declined";
  limit?: number;
  calls: number;
  /** Dollars; null where a price is unknown. */
  cost: number | null;
  run?: string;
}

/** One message to the built-in assistant, with all that it did in reply. */
export interface Turn {
  id: string;
  author: Author;
  createdAt: number;
  text: string;
  selected: string[];
  model: string;
  status: "running" | "done" | "stopped" | "failed";
  error?: string;
  steps: TurnStep[];
  /** Text that is still arriving. It becomes a step when it is whole. */
  writing?: string;
  /** The pipeline versions that it committed. */
  versions: number[];
  undone: boolean;
  approval?: Approval;
  usage: { inputTokens: number; outputTokens: number; cost: number | null };
}

/** The data of a socket event of topic `chat`. */
export type ChatEvent =
  { type: "turn"; turn: Turn } | { type: "writing"; turn: string; text: string } | { type: "cleared" };
