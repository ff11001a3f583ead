import type { FileRef } from "../../fields/values.ts";
import type { Files } from "../../pipeline/operator.ts";
import { breathe } from "../embeddings/vectors.ts";

export const PREVIEW_PAGES = 40;
export const PREVIEW_SCANS = 8;

export const PAGE_BREAK = "\f";

export const figureMark = (number: number): string => `[figure ${number}]`;

export const FIGURE_MARKS = /\[figure (\d+)\]/g;

export interface Page {
  /** Null in a format that has no pages. */
  number: number | null;
  /** Has a `figureMark` where each of the figures stands. */
  text: string;
  figures: FileRef[];
  image?: FileRef;
  /** Something is drawn on it, but it holds no text that can be read. */
  scanned?: boolean;
  /** Why it could not be read. */
  fault?: string;
}

export interface Wanted {
  figures: boolean;
  images: "all" | "scanned" | "none";
  /** Only as many pages as a preview has the time and the calls for. */
  sample: boolean;
}

export async function readPages(file: FileRef, files: Files, wanted: Wanted): Promise<Page[]> {
  if (file.type.startsWith("image/")) return [{ number: null, text: "", figures: [], image: file, scanned: true }];
  if (file.type === "application/pdf") return readPdf(file, files, wanted);
  const { documentText } = await import("../../formats/documents.ts");
  return [{ number: null, text: await documentText(await files.read(file), file.name), figures: [] }];
}

async function readPdf(file: FileRef, files: Files, wanted: Wanted): Promise<Page[]> {
  const { DamagedPage, Pdf } = await import("../../formats/pdf/index.ts");
  const pdf = await Pdf.open({ size: file.size, read: (range) => files.read(file, range) });
  const pages: Page[] = [];
  for (let number = 1; number <= pdf.pages; number++) {
    if (wanted.sample && (number > PREVIEW_PAGES || pages.filter((page) => page.scanned).length >= PREVIEW_SCANS))
      break;
    const save = (png: Uint8Array, suffix = ""): Promise<FileRef> =>
      files.write(png, `${file.name.replace(/\.pdf$/i, "")}-page-${number}${suffix}.png`, "image/png");
    try {
      const { text, scanned, figures } = await pdf.page(number, wanted.figures);
      const pictured = wanted.images === "all" || (scanned && wanted.images === "scanned");
      pages.push({
        number,
        text,
        scanned,
        figures: await Promise.all(figures.map((png, index) => save(png, `-figure-${index + 1}`))),
        image: pictured ? await save(pdf.image(number)) : undefined,
      });
    } catch (error) {
      if (!(error instanceof DamagedPage)) throw error;
      pages.push({ number, text: "", figures: [], fault: "it is damaged" });
    }
    if (number % 8 === 0) await breathe();
  }
  return pages;
}

/** One text, in which the figures are numbered from the first page on, and a page that was not read says so. */
export function joinPages(pages: Page[]): { text: string; figures: FileRef[] } {
  const figures: FileRef[] = [];
  const texts = pages.map((page) => {
    if (page.fault) return `[page ${page.number} could not be read]`;
    const before = figures.length;
    figures.push(...page.figures);
    return before === 0 ? page.text : page.text.replaceAll(FIGURE_MARKS, (_, own) => figureMark(before + Number(own)));
  });
  return { text: texts.join(`\n${PAGE_BREAK}`), figures };
}
