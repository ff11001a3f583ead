import { z } from "zod";
import type { FieldType, Schema } from "../fields/types.ts";
import type { Row } from "../fields/values.ts";
import type { Problem } from "../pipeline/problems.ts";
import type { Author } from "../pipeline/protocol.ts";

const nullable = z.boolean().optional();

export const fieldTypeShape: z.ZodType<FieldType> = z
  .lazy(() =>
    z.union([
      z.object({ kind: z.enum(["text", "number", "boolean", "file", "image", "null", "mixed", "unknown"]), nullable }),
      z.object({ kind: z.literal("list"), item: fieldTypeShape, nullable }),
      z.object({ kind: z.literal("object"), fields: schemaShape, nullable }),
    ]),
  )
  .meta({ id: "FieldType" });

export const schemaShape: z.ZodType<Schema> = z
  .array(z.object({ name: z.string(), type: fieldTypeShape }))
  .meta({ id: "Schema" });

/** Passes the object through as it is: a zod record would drop a field named `__proto__`. */
export const rowShape: z.ZodType<Row> = z
  .custom<Row>(
    (value) => typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype,
    "A row is a JSON object",
  )
  .meta({ type: "object" });

export const problemShape: z.ZodType<Problem> = z
  .object({
    code: z.string(),
    severity: z.enum(["wrong", "unfinished"]),
    message: z.string(),
    node: z.string().optional(),
    param: z.string().optional(),
    subject: z.string().optional(),
    mutation: z.int().optional(),
    available: z.array(z.string()).optional(),
    nearest: z.array(z.string()).optional(),
    range: z.tuple([z.int(), z.int()]).optional(),
  })
  .meta({ id: "Problem" });

export const authorShape: z.ZodType<Author> = z
  .object({ kind: z.enum(["person", "agent", "key", "trigger"]), id: z.string(), name: z.string() })
  .meta({ id: "Author" });

/** The name of a dataset or a model endpoint. */
export const nameShape = z
  .string()
  .regex(
    /^[\p{L}\p{N}_](?:[\p{L}\p{M}\p{N}_. -]{0,98}[\p{L}\p{M}\p{N}_])?$/u,
    "A name is up to 100 letters, digits, spaces, `_`, `-` or `.`, and begins and ends with a letter or digit",
  );

export const listOf = <Item extends z.ZodType>(item: Item) => z.object({ items: z.array(item) });

/** The reply of an action that has nothing to say. */
export const done = z.object({ ok: z.literal(true) });
