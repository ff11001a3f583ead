import { readDrawings, type Drawing } from "./drawings.ts";
import { layOut } from "./figures.ts";
import { areaOf, type Box, type Matrix } from "./geometry.ts";
import { MAX_PDF_BYTES, MAX_PDF_PAGES } from "./limits.ts";
import { readLines, UNREADABLE } from "./lines.ts";
import { startPdfium, type Pdfium } from "./pdfium.ts";
import { render } from "./render.ts";

export { MAX_PDF_BYTES };

const PIECE_BYTES = 4 * 2 ** 20;
const NEEDS_PASSWORD = 4;

/** A scan may carry this much real text: a page number, or the scanner's stamp. */
const STAMP_CHARS = 40;

/** PDFium keeps every stream that it has parsed until its document is closed, so that is done every so many bytes. */
const BYTES_BEFORE_REOPENING = 2 ** 20;
const PAGES_BEFORE_REOPENING = 16;

export interface PdfSource {
  size: number;
  read(range: { offset: number; length: number }): Promise<Uint8Array>;
}

export interface PdfPage {
  /** Empty if the page is blank or `scanned`. */
  text: string;
  /** What is drawn cannot be had as text: it is a picture, or most of its glyphs have no known character. */
  scanned: boolean;
  /** PNGs, if they were asked for. The text then has `[figure 1]` in place of the first, and so on. */
  figures: Uint8Array[];
}

export class DamagedPage extends Error {}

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
    const read = (page: number, whole: Box): PdfPage | undefined => {
      const toShown = shownMatrix(pdfium, page, whole);
      const lines = readLines(pdfium, page, toShown);
      const text = lines.map((line) => line.text).join("\n");
      if (text.includes(UNREADABLE) && !this.#repairTried) return undefined;
      const drawings = withFigures || text.length < STAMP_CHARS ? readDrawings(pdfium, page, toShown) : [];
      if (isScan(text, drawings, whole)) return { text: "", scanned: true, figures: [] };
      if (!withFigures) return { text, scanned: false, figures: [] };
      const { figures, flow } = layOut(whole, lines, drawings);
      return {
        text: flow.map((item) => (typeof item === "number" ? `[figure ${item + 1}]` : item)).join("\n"),
        scanned: false,
        figures: figures.map((box) => render(pdfium, page, whole, box)),
      };
    };
    return this.#withPage(number, read) ?? this.#repair().then(() => this.page(number, withFigures));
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
    const often = Math.min(PAGES_BEFORE_REOPENING, Math.ceil((BYTES_BEFORE_REOPENING * this.pages) / this.#size));
    if (++this.#loaded % often === 0) this.#reopen();
    const page = call.FPDF_LoadPage(this.#document, number - 1);
    if (!page) throw new DamagedPage(`Page ${number} of this PDF is damaged.`);
    const result = use(page, {
      left: 0,
      top: 0,
      right: call.FPDF_GetPageWidthF(page),
      bottom: call.FPDF_GetPageHeightF(page),
    });
    call.FPDF_ClosePage(page);
    return result;
  }

  async #repair(): Promise<void> {
    this.#repairTried = true;
    const { mendBrokenMaps } = await import("./repair.ts");
    // pdf-lib parses fewer files than PDFium, and no encrypted ones. Their unknown characters stay marked as such.
    if (await mendBrokenMaps(this.#file()).catch(() => false)) this.#reopen();
  }
}

function isScan(text: string, drawings: Drawing[], whole: Box): boolean {
  const pictures = drawings.filter(({ kind }) => kind === "picture");
  if (!text) return pictures.length > 0 || drawings.length > STAMP_CHARS;
  const covered = pictures.some(({ box }) => areaOf(box) > 0.7 * areaOf(whole));
  return (covered && text.length < STAMP_CHARS) || text.replaceAll(UNREADABLE, "").length < 0.7 * text.length;
}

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
