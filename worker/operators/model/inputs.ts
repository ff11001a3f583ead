import { z } from "zod";
import { parsePath, readPath } from "../../fields/path.ts";
import { findField, withFields, type FieldType, type Kind, type Schema } from "../../fields/types.ts";
import { isFile, isImage, toText, type FileRef, type Row, type Value } from "../../fields/values.ts";
import type { Shaping } from "../../pipeline/operator.ts";
import { field } from "../../pipeline/params.ts";
import type { Material } from "./ask.ts";

const SHOWN: Kind[] = ["text", "number", "boolean", "list", "object", "mixed"];

export const shownField = (description: string): z.ZodString => field(description, { kinds: SHOWN });

export const shownFields = (description: string): z.ZodArray<z.ZodString> =>
  z.array(shownField("A field to show.")).min(1).max(50).describe(description);

export const imagesParam = z
  .array(field("An image, or a list of them.", { kinds: ["image", "file", "list"] }))
  .max(20)
  .optional()
  .describe("Fields whose images the model sees. It needs an endpoint with vision.");

export const isBlank = (value: Value): boolean =>
  value === null || (typeof value === "string" && !value.trim()) || (Array.isArray(value) && value.length === 0);

export const emptyInput = (paths: string[]): Error =>
  new Error(
    `${paths.map((path) => `\`${path}\``).join(" and ")} ${paths.length > 1 ? "are" : "is"} empty, so no model was asked.`,
  );

/** Reads one field for a model. An empty one fails its row. */
export function textReader(path: string, schema: Schema): (row: Row) => string {
  const steps = parsePath(path, schema);
  return (row) => {
    const value = readPath(row, steps);
    if (isBlank(value)) throw emptyInput([path]);
    return toText(value);
  };
}

/** Reads fields for a model, lists and objects as JSON. A null fails the row, and so do fields that are all blank. */
export function materialReader(paths: string[], schema: Schema): (row: Row) => Material {
  const fields = paths.map((path) => ({ path, steps: parsePath(path, schema) }));
  return (row) => {
    const values = fields.map(({ path, steps }) => ({ path, value: readPath(row, steps) }));
    const missing = values.filter(({ value }) => value === null).map(({ path }) => path);
    if (missing.length > 0) throw emptyInput(missing);
    if (values.length > 0 && values.every(({ value }) => isBlank(value))) throw emptyInput(paths);
    return values.map(({ path, value }) => [path, toText(value)]);
  };
}

/** A list may be empty, as that of a question with no figure is. A null fails the row. */
export function imageReader(paths: string[] | undefined, schema: Schema): (row: Row) => FileRef[] {
  const fields = (paths ?? []).map((path) => ({ path, steps: parsePath(path, schema) }));
  return (row) =>
    fields.flatMap(({ path, steps }) => {
      const value = readPath(row, steps);
      if (value === null) throw emptyInput([path]);
      return (Array.isArray(value) ? value : [value]).map((item) => {
        if (isImage(item)) return item;
        const hint = isFile(item) ? ": for the pages of a document, add `read_document`" : "";
        throw new Error(`\`${path}\` does not hold an image${hint}.`);
      });
    });
}

export function checkImages({ model, images = [] }: { model: string; images?: string[] }, shaping: Shaping): void {
  for (const [index, path] of images.entries()) {
    const type = shaping.typeOf(path);
    if (type.kind === "list" && !["image", "file", "null", "unknown"].includes(type.item.kind)) {
      const message = `\`${path}\` is a list of ${type.item.kind}, not of images.`;
      shaping.wrong(`images.${index}`, { code: "wrong_type", message, subject: path });
    }
  }
  if (images.length > 0) needVision(model, shaping);
}

export function needVision(model: string, { catalog, wrong }: Shaping): void {
  const seeing = catalog.models.filter(({ capabilities }) => capabilities.includes("vision")).map(({ name }) => name);
  if (seeing.includes(model) || !catalog.models.some(({ name }) => name === model)) return;
  const others = seeing.length > 0 ? `These have it: \`${seeing.join("`, `")}\`.` : "None in this workspace has it.";
  const message = `The model endpoint \`${model}\` lacks vision, which images need. ${others}`;
  wrong("model", { code: "bad_value", message, subject: model, available: seeing });
}

/**
 * The input's schema with the added fields. A name that the operator chose, unlike one that the author chose,
 * must not replace a field: gold labels would be lost to a default.
 */
export function adding(shaping: Shaping, added: Record<string, FieldType>, chosen: string[], param = "as"): Schema {
  for (const name of chosen.filter((one) => Object.hasOwn(added, one) && findField(shaping.input, one))) {
    const mend = param === "as" ? "Set `as` to another name" : "Add `rename` before this node";
    shaping.wrong(param, {
      code: "bad_value",
      message: `This would replace the field \`${name}\`. ${mend}.`,
      subject: name,
    });
  }
  return withFields(shaping.input, added);
}
