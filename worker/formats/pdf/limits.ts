/** The whole file lies in PDFium's heap while its pages are read, and during its upload beside that heap as well. */
export const MAX_PDF_BYTES = 48 * 2 ** 20;

export const MAX_PDF_PAGES = 3000;
