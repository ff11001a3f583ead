/** The whole file lies in PDFium's heap, which needs 37 MB more to draw a colour scan of 300 dpi. */
export const MAX_PDF_BYTES = 32 * 2 ** 20;

export const MAX_PDF_PAGES = 3000;
