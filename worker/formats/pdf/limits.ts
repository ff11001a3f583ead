/** The whole file lies in PDFium's heap while its pages are read. */
export const MAX_PDF_BYTES = 64 * 2 ** 20;

export const MAX_PDF_PAGES = 3000;
