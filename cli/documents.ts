import { readFileSync, writeFileSync } from "node:fs";
import { z } from "zod";
import { documentShape } from "../worker/actions/pipelines/shapes.ts";
import { parseJson } from "../worker/fields/values.ts";
import { Failure } from "./failure.ts";

/** Reads a JSON file, with or without a byte-order mark, and checks its shape. */
export function readJson<Shape extends z.ZodType>(file: string, shape: Shape): z.output<Shape> {
  const text = new TextDecoder().decode(readFileSync(file));
  try {
    return shape.parse(parseJson(text));
  } catch (error) {
    const why =
      error instanceof z.ZodError ? `\n${z.prettifyError(error)}` : ` not valid JSON. ${(error as Error).message}`;
    throw new Failure(`${file}:${why}`);
  }
}

const fileShape = documentShape.extend({
  /** What the file was last pulled from or pushed to. */
  source: z.object({ pipeline: z.string(), version: z.int() }).optional(),
});

export type PipelineFile = z.output<typeof fileShape>;

export const readPipeline = (file: string): PipelineFile => readJson(file, fileShape);

export const formatPipeline = ({ name, source, nodes, edges }: PipelineFile): string =>
  `${JSON.stringify({ name, source, nodes, edges }, null, 2)}\n`;

export const writePipeline = (file: string, pipeline: PipelineFile): void =>
  writeFileSync(file, formatPipeline(pipeline));
