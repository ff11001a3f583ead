import { readingFaults } from "../bytes.ts";
import type { Reader } from "../contract.ts";
import { Pdf } from "../pdf/index.ts";

/** A row `{file, name}`, if the file opens. Its pages are for `read_document`. */
export const read: Reader = async function* (given, { name, keep }) {
  const { source, blame } = readingFaults(given, (cause) => cause);
  await Pdf.open({ size: source.size, read: ({ offset, length }) => source.slice(offset, offset + length) }).catch(
    (error: unknown) => Promise.reject(blame(error)),
  );
  yield { rows: [{ file: await keep(given, name, "application/pdf"), name }] };
};
