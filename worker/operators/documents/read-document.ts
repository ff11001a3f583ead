import { z } from "zod";
import { parsePath, readPath } from "../../fields/path.ts";
import { IMAGE, listOf, nullable, NUMBER, TEXT } from "../../fields/types.ts";
import { getField, isFile, isImage, type Row } from "../../fields/values.ts";
import { Halt, type RowModels } from "../../models/contract.ts";
import { drop, fail, type Verdict } from "../../pipeline/logic.ts";
import { operator } from "../../pipeline/operator.ts";
import { advanced, field, model, modelParams, newField } from "../../pipeline/params.ts";
import { allCalls, askText, type Asker } from "../model/ask.ts";
import { adding } from "../model/inputs.ts";
import { figureMark, joinPages, PREVIEW_PAGES, PREVIEW_SCANS, readPages, type Page, type Wanted } from "./pages.ts";

const TRANSCRIBE =
  "Transcribe the page in the image: all its text, in reading order, in its own language, with nothing added, corrected " +
  "or summarised. Write formulas in LaTeX and tables in Markdown. Where a picture or diagram stands, write [figure] on a " +
  "line of its own. If the page is empty, reply [blank].";

const example = { $file: "notes", name: "notes.txt", type: "text/plain", size: 24 };

export const readDocument = operator({
  name: "read_document",
  family: "documents",
  summary: "A file's text (PDF, DOCX, HTML, MD, TXT, image): a row a page, adding page and text.",
  details:
    "A page with no text, such as a scan or an image file, is transcribed by `model`, and fails by itself if none is set. " +
    "A blank page is dropped. Only PDFs have pages and figures: for other formats `page` is null. With `figures`, the text " +
    "has `[figure 1]` where the first of them stands, and so on. With `per: document` there is no `page`, and a form feed " +
    `parts the pages. A preview reads the first ${PREVIEW_PAGES} pages of each file, or ${PREVIEW_SCANS} scanned ones.`,
  params: {
    field: field("The file.", { kinds: ["file", "image"] }).default("file"),
    per: z.enum(["page", "document"]).default("page").describe("What one row holds."),
    figures: z.boolean().default(false).describe("Adds `figures`, a list of images: pictures and vector drawings."),
    page_image: z.boolean().default(false).describe("Adds `page_image`, the whole page as an image."),
    model: model("vision", "An endpoint with vision, for pages that hold no text.").optional(),
    as: advanced(newField("The field for the text.").default("text")),
    max_tokens: modelParams.max_tokens,
  },
  schema({ per, figures, page_image, as }, shaping) {
    if (page_image && per === "document") shaping.wrong("page_image", "A page's image needs `per` to be `page`.");
    const added = {
      ...(per === "page" && { page: nullable(NUMBER) }),
      ...(figures && { figures: listOf(IMAGE) }),
      ...(page_image && { page_image: nullable(IMAGE) }),
    };
    return adding(shaping, { [as]: TEXT, ...added }, Object.keys(added), "field");
  },
  example: {
    params: {},
    input: [{ file: example }],
    files: { notes: "Prune roses in February." },
    output: [{ file: example, text: "Prune roses in February.", page: null }],
  },
  logic(params, { input, files, sample }) {
    const { as, per, figures, page_image } = params;
    const steps = parsePath(params.field, input);
    const asker = params.model ? { model: params.model, max_tokens: params.max_tokens } : undefined;
    const images = page_image ? "all" : asker ? "scanned" : "none";
    const wanted: Wanted = { figures, images, sample };
    const rowOf = (row: Row, page: Pick<Page, "text" | "figures"> & Partial<Page>): Row => ({
      ...row,
      [as]: page.text,
      ...(per === "page" && { page: page.number ?? null }),
      ...(figures && { figures: page.figures }),
      ...(page_image && { page_image: page.image ?? null }),
    });
    // One file is in memory at a time, while the scans of several may be with the model.
    let reading: Promise<unknown> = Promise.resolve();
    return {
      kind: "task",
      atOnce: 16,
      async row(row, models) {
        const file = readPath(row, steps);
        if (!isFile(file)) return fail(`\`${params.field}\` does not hold a file.`);
        // A dataset of documents holds their text already, read with the settings of its upload.
        const known = params.field === "file" && file.type !== "application/pdf" && getField(row, "text");
        const read = reading.then((): Page[] | Promise<Page[]> =>
          typeof known === "string" && !isImage(file)
            ? [{ number: null, text: known, figures: [] }]
            : readPages(file, files, wanted),
        );
        reading = read.catch(() => undefined);
        const pages = await allCalls(
          (await read).map(async (page) => (page.scanned ? transcribe(page, models, asker) : page)),
        );
        const place = ({ number }: Page): string => (number === null ? file.name : `Page ${number} of ${file.name}`);
        const failed = (page: Page): Verdict =>
          fail(`${place(page)} could not be read: ${page.fault}.`, rowOf(row, page));
        if (per === "page") {
          return pages.map((page) =>
            page.fault
              ? failed(page)
              : page.text.trim()
                ? rowOf(row, page)
                : drop(`${place(page)} is blank.`, rowOf(row, page)),
          );
        }
        const failures = pages.filter(({ fault }) => fault).map(failed);
        if (pages.some(({ text }) => text.trim())) return [rowOf(row, joinPages(pages)), ...failures];
        return failures.length > 0 ? failures : drop(`${file.name} is blank.`);
      },
    };
  },
});

async function transcribe(page: Page, models: RowModels, asker?: Asker): Promise<Page> {
  const { image } = page;
  if (!asker || !image)
    return { ...page, fault: "it holds no text, as a scan does. Set `model` to an endpoint with vision" };
  try {
    const said = await askText(models, asker, { task: TRANSCRIBE, material: [], images: [image] });
    // A scan's figures cannot be cut out, so the whole page stands for them.
    const text = said === "[blank]" ? "" : said.replaceAll("[figure]", figureMark(1));
    return { ...page, text, figures: said.includes("[figure]") ? [image] : [] };
  } catch (error) {
    if (error instanceof Halt) throw error;
    return { ...page, fault: (error as Error).message.replace(/\.$/, "") };
  }
}
