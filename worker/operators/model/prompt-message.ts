import { compileTemplate, templateFields } from "../../fields/template.ts";
import type { Schema } from "../../fields/types.ts";
import { getField, type Row } from "../../fields/values.ts";
import type { Message } from "../../models/contract.ts";
import { emptyInput, imageReader, isBlank } from "./inputs.ts";

/** Renders the author's own prompt for a row. A row that would put nothing into it fails before any call (M5). */
export function promptMessage(params: { prompt: string; images?: string[] }, schema: Schema): (row: Row) => Message {
  const render = compileTemplate(params.prompt);
  const imagesOf = imageReader(params.images, schema);
  const needed = allowsEmpty(render) ? [] : templateFields(params.prompt);
  return (row) => {
    const text = render(row);
    const images = imagesOf(row);
    if (images.length > 0) return { role: "user", content: text.trim() ? [...images, text] : images };
    if (needed.length > 0 && needed.every((name) => isBlank(getField(row, name)))) throw emptyInput(needed);
    if (!text.trim()) throw new Error("The prompt is empty for this row, so no model was asked.");
    return { role: "user", content: text };
  };
}

/** Whether the prompt has a default or a test for each of its fields. */
function allowsEmpty(render: (row: Row) => string): boolean {
  try {
    render({});
    return true;
  } catch {
    return false;
  }
}
