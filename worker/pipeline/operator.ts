import type { z } from "zod";
import type { Fault } from "../fields/path.ts";
import type { FieldType, Kind, Schema } from "../fields/types.ts";
import type { FileRef, Row } from "../fields/values.ts";
import type { Catalog } from "./catalog.ts";
import type { Params } from "./document.ts";
import type { Logic } from "./logic.ts";

export type Family = "io" | "structure" | "text" | "duplicates" | "model" | "embeddings" | "reasoning" | "documents";

/** Their titles, in the order in which they are listed. */
export const FAMILIES: Record<Family, string> = {
  io: "In and out",
  structure: "Structure",
  text: "Text",
  duplicates: "Duplicates",
  model: "Model",
  embeddings: "Embeddings",
  reasoning: "Reasoning",
  documents: "Documents",
};

/** The schemas that reach a node. */
export interface Inputs {
  /** At the first input port; empty for a source. */
  input: Schema;
  /** At any input port, merged where the port takes several edges. */
  inputAt(port: string): Schema;
}

/**
 * What `schema` may ask and report. Parameters made by `params.ts` are checked against the inputs before
 * `schema` is called, so it only adds what is particular to the operator.
 */
export interface Shaping extends Inputs {
  catalog: Catalog;
  /** `unknown` where the path or expression is at fault. */
  typeOf(path: string, port?: string): FieldType;
  typeOfExpression(source: string): FieldType;
  /** Checks a path against the kinds that it may hold, and reports a fault under `param`. */
  expect(param: string, path: string, kinds: Kind[], port?: string): FieldType;
  wrong(param: string, fault: Fault | string): void;
  unfinished(param: string, message: string): void;
}

/** What an operator gets once, before its rows. */
export interface Setup extends Inputs {
  node: string;
  /** True in a preview, which sees only a prefix of each source. */
  sample: boolean;
  files: Files;
}

export interface Files {
  read(file: FileRef, range?: { offset: number; length: number }): Promise<Uint8Array>;
  write(bytes: Uint8Array, name: string, type: string): Promise<FileRef>;
}

export interface Example {
  params: Params;
  /** The rows at the first input port, or at each port by name. */
  input?: Row[] | Record<string, Row[]>;
  /** What the model says, in the order of the calls. */
  replies?: string[];
  /** The text of each file that the input refers to, by its `$file`. */
  files?: Record<string, string>;
  /** The rows at the first output port, or at each port by name. */
  output: Row[] | Record<string, Row[]>;
}

/** One declaration, from which the form, validation, the agent's reference and the docs all derive. */
export interface Operator<Shape extends z.ZodRawShape = z.ZodRawShape> {
  name: string;
  family: Family;
  /** One short line on when to use it. Agents read that of every operator. */
  summary: string;
  /** The rest of its reference: behaviour at the edges, and limits. */
  details?: string;
  /** Each described. A required one that is not set leaves the node unfinished. */
  params: Shape;
  /** By default `["in"]`. */
  inputs?: string[];
  /** Input ports that may stay unconnected. */
  optionalInputs?: string[];
  /** Lets the first input port take any number of edges. */
  manyInputs?: boolean;
  /** By default `["out"]`. Called with whatever parameters are set so far. */
  outputs?(params: Partial<ParamsOf<Shape>>): string[];
  /** The schema at every output port, or at each by name. By default the input's. */
  schema?(params: ParamsOf<Shape>, shaping: Shaping): Schema | Record<string, Schema>;
  example: Example;
  logic(params: ParamsOf<Shape>, setup: Setup): Logic | Promise<Logic>;
}

export type ParamsOf<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>>;

export type Registry = ReadonlyMap<string, Operator>;

export const operator = <Shape extends z.ZodRawShape>(declaration: Operator<Shape>): Operator =>
  declaration as unknown as Operator;

export const inputsOf = (op: Operator): string[] => op.inputs ?? ["in"];
