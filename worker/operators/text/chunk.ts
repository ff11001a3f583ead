import { z } from "zod";
import { hashText } from "../../fields/hash.ts";
import { parsePath, writePath } from "../../fields/path.ts";
import { findField, listOf, NUMBER, TEXT, withFields, type Schema } from "../../fields/types.ts";
import { getField, isFile, type Row } from "../../fields/values.ts";
import { drop } from "../../pipeline/logic.ts";
import { operator } from "../../pipeline/operator.ts";
import { textField } from "../../pipeline/params.ts";
import { textAt } from "../fields.ts";
import { splitText } from "./pieces.ts";

/** Rows that come from `read_document` hold their file. */
const fileField = (schema: Schema): string | undefined =>
  schema.find(({ type }) => type.kind === "file" || type.kind === "image")?.name;

/** A field called `pages` that holds something else is the user's own, and stays. */
const hasPages = (schema: Schema): boolean =>
  fileField(schema) !== undefined && (findField(schema, "pages")?.kind ?? "list") === "list";

/** Gives the pages that a stretch of the text touches. Stretches must come in order. */
function pager(row: Row, text: string): (start: number, end: number) => number[] {
  const [page, pages] = [getField(row, "page"), getField(row, "pages")];
  const first = Array.isArray(pages) ? pages[0] : page;
  const feeds = Array.from(text.matchAll(/\f/g), ({ index }) => index);
  if (feeds.length === 0 && typeof first !== "number")
    return () => (page === null && Object.hasOwn(row, "page") ? [] : [1]);
  let before = 0;
  return (start, end) => {
    while ((feeds[before] ?? Infinity) < start) before++;
    const touched = [(typeof first === "number" ? first : 1) + before];
    for (let at = before; (feeds[at] ?? Infinity) < end; at++) touched.push((touched.at(-1) ?? 0) + 1);
    return touched;
  };
}

export const chunk = operator({
  name: "chunk",
  family: "text",
  summary: "A row for each piece of a long text; adds chunk_id, and pages for files.",
  details:
    "Pieces end at a paragraph where they can, else at a sentence, a line or a word. Other fields are copied to each. `chunk_id` " +
    "depends only on the file, the page, the text and the place in it, so it is the same in every run. Where rows hold a file, " +
    "`pages` lists the pages that the piece touches. A blank text is dropped.",
  params: {
    field: textField("The text. Each piece takes its place."),
    size: z.int().min(1).max(1_000_000).default(300).describe("The most in one piece."),
    unit: z.enum(["words", "chars"]).default("words").describe("What `size` and `overlap` count."),
    overlap: z.int().min(0).default(0).describe("How much of a piece the next one repeats."),
  },
  schema({ size, overlap }, shaping) {
    if (overlap > size / 2) shaping.wrong("overlap", "`overlap` may be at most half of `size`.");
    return withFields(shaping.input, { chunk_id: TEXT, ...(hasPages(shaping.input) && { pages: listOf(NUMBER) }) });
  },
  example: {
    params: { field: "text", size: 8 },
    input: [{ id: 1, text: "Prune roses in late winter. Feed them in spring." }],
    output: [
      { id: 1, text: "Prune roses in late winter.", chunk_id: "1wux5wdhtbr:0-27" },
      { id: 1, text: "Feed them in spring.", chunk_id: "1wux5wdhtbr:28-48" },
    ],
  },
  logic(params, { input }) {
    const read = textAt(params.field, input);
    const steps = parsePath(params.field, input);
    const [fileName = "", paged] = [fileField(input), hasPages(input)];
    return {
      kind: "rule",
      row(row) {
        const text = read(row) ?? "";
        const pieces = splitText(text, params);
        if (pieces.length === 0) return drop(`\`${params.field}\` is blank.`);
        const file = getField(row, fileName);
        const origin = JSON.stringify([isFile(file) ? file.$file.split("/").at(-1) : null, getField(row, "page")]);
        const source = hashText(origin + text).toString(36);
        const pagesOf = paged && pager(row, text);
        return pieces.map(({ start, end }) => {
          const piece = writePath(row, steps, text.slice(start, end));
          piece.chunk_id = `${source}:${start}-${end}`;
          if (pagesOf) piece.pages = pagesOf(start, end);
          return piece;
        });
      },
    };
  },
});
