import { z } from "zod";
import type { Kind } from "../fields/types.ts";
import type { Capability } from "../models/contract.ts";

/**
 * What a parameter's text means. It rides in the parameter's JSON Schema, where validation, the form and the
 * agent's reference read it.
 */
export type Role =
  /** A path into the rows at `port` (by default the first), holding one of `kinds`, or a list of `items`. */
  | { role: "field"; kinds?: Kind[]; items?: Kind[]; port?: string }
  /** The name of a field that the node writes. */
  | { role: "new_field" }
  | { role: "expression"; kinds?: Kind[] }
  /** `variables` are names that the operator supplies besides the row's fields. */
  | { role: "prompt"; variables?: string[] }
  | { role: "model"; needs: Capability }
  /** A JSON Schema for one field, or the name of its type. */
  | { role: "field_schema" }
  | { role: "dataset" | "regex" | "code" | "long_text" };

type Options<Name> = Omit<Extract<Role, { role: Name }>, "role">;

const text = (role: Role, description: string, max: number): z.ZodString =>
  z
    .string()
    .min(1)
    .max(max)
    .meta({ ...role, description });

export const field = (description: string, options: Options<"field"> = {}): z.ZodString =>
  text({ role: "field", ...options }, description, 1000);

export const textField = (description: string, port?: string): z.ZodString =>
  field(description, { kinds: ["text"], port });

export const newField = (description: string): z.ZodString => text({ role: "new_field" }, description, 200);

export const expression = (description: string, options: Options<"expression"> = {}): z.ZodString =>
  text({ role: "expression", ...options }, description, 10_000);

export const condition = (description: string): z.ZodString => expression(description, { kinds: ["boolean"] });

export const prompt = (description: string, options: Options<"prompt"> = {}): z.ZodString =>
  text({ role: "prompt", ...options }, description, 100_000);

export const model = (needs: Capability = "text", description = "The model endpoint's name."): z.ZodString =>
  text({ role: "model", needs }, description, 100);

export const dataset = (description: string): z.ZodString => text({ role: "dataset" }, description, 100);
export const regex = (description: string): z.ZodString => text({ role: "regex" }, description, 2000);
export const code = (description: string): z.ZodString => text({ role: "code" }, description, 100_000);
export const longText = (description: string): z.ZodString => text({ role: "long_text" }, description, 100_000);

/** Folds a parameter away in the form, and leaves it out of the agent's compact signature. */
export const advanced = <T extends z.ZodType>(type: T): T => type.meta({ ...type.meta(), advanced: true });

/** Spread into the parameters of every operator that asks a model for text. */
export const modelParams = {
  model: model(),
  system: advanced(longText("A system prompt, the same for every row.").optional()),
  max_tokens: advanced(
    z.int().min(1).max(128_000).optional().describe("The most tokens in a reply. A longer one fails its row."),
  ),
  temperature: advanced(
    z.number().min(0).max(2).optional().describe("For OpenAI-compatible endpoints; Anthropic's take none."),
  ),
  effort: advanced(z.enum(["low", "medium", "high"]).optional().describe("How hard a reasoning model thinks.")),
  batch: advanced(z.boolean().optional().describe("Use Anthropic's Message Batches: half the price, within 24 hours.")),
};
