import type { z } from "zod";
import { parsePath, readPath } from "../../fields/path.ts";
import type { Schema } from "../../fields/types.ts";
import type { Row } from "../../fields/values.ts";
import { Fatal } from "../../pipeline/logic.ts";
import { field } from "../../pipeline/params.ts";

/** A vector takes at most this many bytes, and so has at most this many dimensions. */
export const MAX_DIMENSIONS = 4096;

/** With the largest vectors, 39 MiB of an isolate's 128 MB. */
export const MAX_VECTORS = 10_000;

export const sizeNote = (rows: number, what = "rows"): string =>
  `It handles ${rows.toLocaleString("en")} ${what} of up to ${MAX_DIMENSIONS.toLocaleString("en")} dimensions, and a run that is ` +
  "known to bring it more rows is refused before it spends anything.";

/** A longer vector is rounded to a byte a dimension, which moves a similarity by about 0.001. */
const MAX_UNROUNDED = 512;

export interface Vector {
  values: Float32Array | Int8Array;
  /** Makes it a unit vector. */
  scale: number;
}

export const vectorField = (description: string, port?: string): z.ZodDefault<z.ZodString> =>
  field(description, { kinds: ["list"], items: ["number"], port }).default("embedding");

export function vectorReader(path: string, schema: Schema): (row: Row) => Vector {
  const steps = parsePath(path, schema);
  return (row) => {
    const numbers = readPath(row, steps);
    if (!Array.isArray(numbers) || !numbers.every((one) => typeof one === "number")) {
      throw new Error(`\`${path}\` does not hold a list of numbers.`);
    }
    if (numbers.length > MAX_DIMENSIONS) {
      throw new Fatal(`\`${path}\` has ${numbers.length} dimensions, and the most is ${MAX_DIMENSIONS}.`);
    }
    const largest = numbers.reduce((most, one) => Math.max(most, Math.abs(one)), 0);
    if (largest === 0) throw new Error(`\`${path}\` is empty or all zeros, so it is similar to nothing.`);
    const values =
      numbers.length <= MAX_UNROUNDED
        ? new Float32Array(numbers.map((one) => one / largest))
        : new Int8Array(numbers.map((one) => Math.round((one / largest) * 127)));
    return { values, scale: 1 / Math.sqrt(dot(values, values)) };
  };
}

function dot(a: Vector["values"], b: Vector["values"]): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i]! * b[i]!;
  return sum;
}

/** The cosine, rounded so that equal vectors give exactly 1. */
export function similarity(a: Vector, b: Vector): number {
  if (a.values.length !== b.values.length) throw mixedModels(a, b);
  return Math.round(dot(a.values, b.values) * a.scale * b.scale * 1e6) / 1e6;
}

const mixedModels = (a: Vector, b: Vector): Fatal =>
  new Fatal(
    `Embeddings of ${a.values.length} and ${b.values.length} dimensions cannot be compared: make them with one model.`,
  );

export function assertComparable([first, ...rest]: Vector[]): void {
  const odd = rest.find(({ values }) => values.length !== first?.values.length);
  if (first && odd) throw mixedModels(first, odd);
}

/** Lets the isolate's other requests run in the middle of a long computation. */
export const breathe = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, 0));
