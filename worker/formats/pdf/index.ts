import { readDrawings } from "./drawings.ts";
import { layOut } from "./figures.ts";
import type { Box, Matrix } from "./geometry.ts";
import { MAX_PDF_BYTES, MAX_PDF_PAGES } from "./limits.ts";
import { readLines, UNREADABLE } from "./lines.ts";
import { startPdfium, type Pdfium } from "./pdfium.ts";
import { render } from "./render.ts";

export { MAX_PDF_BYTES };

const PIECE_BYTES = 4 * 2 ** 20;
const NEEDS_PASSWORD = 4;

/** PDFium keeps every stream that it has parsed until its document is closed. */
const PAGES_BEFORE_REOPENING = 16;

export interface PdfSource {
  size: number;
  read(range: { offset: number; length: number }): Promise<Uint8Array>;
}

export interface PdfPage {
  /** Empty for a scan, and where most of the glyphs have no known character. */
  text: string;
  /** True if nothing at all is drawn. */
  blank: boolean;
  /** PNGs, if they were asked for. The text then has `[figure 1]` in place of the first, and so on. */
  figures: Uint8Array[];
}

/** One open document. Its methods must be called one at a time. */
export class Pdf {
  readonly #pdfium: Pdfium;
  readonly #address: number;
  readonly #size: number;
  #document = 0;
  #loaded = 0;
  #repairTried = false;

  private constructor(pdfium: Pdfium, size: number) {
    this.#pdfium = pdfium;
    this.#size = size;
    this.#address = pdfium.call.malloc(size);
  }

  static async open({ size, read }: PdfSource): Promise<Pdf> {
    if (size > MAX_PDF_BYTES)
      throw new Error(`This PDF is over ${MAX_PDF_BYTES / 2 ** 20} MiB: split it into smaller files.`);
    const pdf = new Pdf(await startPdfium(), size);
    for (let offset = 0; offset < size; offset += PIECE_BYTES) {
      pdf.#file().set(await read({ offset, length: Math.min(PIECE_BYTES, size - offset) }), offset);
    }
    pdf.#reopen();
    if (pdf.pages > MAX_PDF_PAGES)
      throw new Error(`This PDF has over ${MAX_PDF_PAGES} pages: split it into smaller files.`);
    return pdf;
  }

  get pages(): number {
    return this.#pdfium.call.FPDF_GetPageCount(this.#document);
  }

  /** Pages are numbered from 1. */
  async page(number: number, withFigures: boolean): Promise<PdfPage> {
    const pdfium = this.#pdfium;
    const read = this.#withPage(number, (page, whole): PdfPage => {
      const toShown = shownMatrix(pdfium, page, whole);
      const lines = readLines(pdfium, page, toShown);
      const blank = lines.length === 0 && pdfium.call.FPDFPage_CountObjects(page) === 0;
      if (!withFigures) return { text: lines.map(({ text }) => text).join("\n"), blank, figures: [] };
      const { figures, flow } = layOut(whole, lines, readDrawings(pdfium, page, toShown));
      const text =
        lines.length === 0
          ? ""
          : flow.map((item) => (typeof item === "number" ? `[figure ${item + 1}]` : item)).join("\n");
      return { text, blank, figures: figures.map((box) => render(pdfium, page, whole, box)) };
    });
    const suspect = read.text.includes(UNREADABLE);
    return suspect && (await this.#repair())
      ? this.page(number, withFigures)
      : { ...read, text: mostlyKnown(read.text) ? read.text : "" };
  }

  /** The whole page as a PNG. */
  image(number: number): Uint8Array {
    return this.#withPage(number, (page, whole) => render(this.#pdfium, page, whole, whole));
  }

  #file(): Uint8Array {
    return this.#pdfium.bytes(this.#address, this.#size);
  }

  #reopen(): void {
    const { call } = this.#pdfium;
    if (this.#document) call.FPDF_CloseDocument(this.#document);
    this.#document = call.FPDF_LoadMemDocument(this.#address, this.#size, 0);
    if (this.#document) return;
    const locked = call.FPDF_GetLastError() === NEEDS_PASSWORD;
    throw new Error(
      locked ? "This PDF needs a password: save a copy without one." : "This file is not a PDF, or is damaged.",
    );
  }

  #withPage<T>(number: number, use: (page: number, whole: Box) => T): T {
    const { call } = this.#pdfium;
    if (++this.#loaded % PAGES_BEFORE_REOPENING === 0) this.#reopen();
    const page = call.FPDF_LoadPage(this.#document, number - 1);
    if (!page) throw new Error(`Page ${number} of this PDF is damaged.`);
    const result = use(page, {
      left: 0,
      top: 0,
      right: call.FPDF_GetPageWidthF(page),
      bottom: call.FPDF_GetPageHeightF(page),
    });
    call.FPDF_ClosePage(page);
    return result;
  }

  async #repair(): Promise<boolean> {
    if (this.#repairTried) return false;
    this.#repairTried = true;
    const { blankBrokenMaps } = await import("./repair.ts");
    // pdf-lib parses fewer files than PDFium, and no encrypted ones. Their unknown characters stay marked as such.
    const changed = await blankBrokenMaps(this.#file()).catch(() => false);
    if (changed) this.#reopen();
    return changed;
  }
}

const mostlyKnown = (text: string): boolean => text.replaceAll(UNREADABLE, "").length > 0.7 * text.length;

/** From the page's own coordinates to those of the page as shown, which may be cropped and rotated. */
function shownMatrix({ call, out, results }: Pdfium, page: number, whole: Box): Matrix {
  const FINE = 100;
  const FAR = 1000;
  const shown = (x: number, y: number): { x: number; y: number } => {
    call.FPDF_PageToDevice(
      page,
      0,
      0,
      Math.round(whole.right * FINE),
      Math.round(whole.bottom * FINE),
      0,
      x,
      y,
      out,
      out + 4,
    );
    return { x: results().getInt32(0, true) / FINE, y: results().getInt32(4, true) / FINE };
  };
  const [origin, across, up] = [shown(0, 0), shown(FAR, 0), shown(0, FAR)];
  return [
    (across.x - origin.x) / FAR,
    (across.y - origin.y) / FAR,
    (up.x - origin.x) / FAR,
    (up.y - origin.y) / FAR,
    origin.x,
    origin.y,
  ];
}

/** The number of pages. Throws, in words for the user, if the file cannot be opened. */
export async function checkPdf(bytes: Uint8Array): Promise<number> {
  const pdf = await Pdf.open({
    size: bytes.length,
    read: async ({ offset, length }) => bytes.subarray(offset, offset + length),
  });
  return pdf.pages;
}
