import { unreadable, type Reader } from "../contract.ts";
import { checkPdf } from "../pdf/index.ts";

/** A row `{file, name}`. Its pages are for `read_document`. */
export const read: Reader = async function* (source, { name, files }) {
  const bytes = await source.slice(0, source.size);
  await checkPdf(bytes).catch((error: Error) => Promise.reject(unreadable(error.message)));
  yield { rows: [{ file: await files.write(bytes, name, "application/pdf"), name }] };
};
