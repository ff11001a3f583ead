import { Buffer } from "node:buffer";
import { openArchive } from "../../archive.ts";
import { tooLarge, unreadable, type Source } from "../../contract.ts";
import { describeSize, MAX_XLSX_STRINGS_BYTES } from "../../limits.ts";
import { elementsOf, RichText, walk } from "./xml.ts";

/** How a style shows a number: as a date or time, padded with zeros to this many digits, or as it is. */
export type Look = "date" | number | undefined;

export interface Workbook {
  sheets: { name: string; hidden: boolean; open(): Source }[];
  looks: Look[];
  /** The day that is number 0, in days since 1970. */
  epoch: number;
  stringAt(index: number): string | undefined;
}

/** The number formats that ECMA-376 builds in for dates and times, those of East Asia included. */
const isBuiltInDate = (id: number) =>
  (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || id === 45 || id === 47 || (id >= 50 && id <= 58);

function lookOf(id: number, code: string | undefined): Look {
  if (code === undefined) return isBuiltInDate(id) ? "date" : undefined;
  if (/^0{2,}$/.test(code)) return code.length;
  // `[h]` is a length of time, and stays a number of days.
  return !/\[(h+|m+|s+)\]/i.test(code) && /[dhsy]|mm/i.test(code.replace(/"[^"]*"|\[[^\]]*\]|[\\_*]./g, ""))
    ? "date"
    : undefined;
}

/** Holds them as bytes, outside the heap. */
async function sharedStrings(source: Source | undefined): Promise<Workbook["stringAt"]> {
  const size = source?.size ?? 0;
  if (size > MAX_XLSX_STRINGS_BYTES)
    throw tooLarge(`Its text decompresses to more than ${describeSize(MAX_XLSX_STRINGS_BYTES)}. Save it as CSV.`);
  const [bytes, ends, rich] = [Buffer.alloc(size), [0], new RichText()];
  const close = (name: string, text: string) => {
    const end = ends.at(-1) as number;
    if (name === "si") ends.push(end + bytes.write(rich.take(), end));
    else rich.close(name, text);
  };
  await Array.fromAsync(walk(source, { open: (name) => rich.open(name), close }));
  return (index) => (index + 1 < ends.length ? bytes.toString("utf8", ends[index], ends[index + 1]) : undefined);
}

export async function openWorkbook(source: Source): Promise<Workbook> {
  const files = await openArchive(source, "XLSX");
  const part = (path = "") => files.get(path.startsWith("/") ? path.slice(1) : `xl/${path}`);
  const links = await elementsOf(part("_rels/workbook.xml.rels")?.(), /\/Relationship$/);
  const linked = (type: string) =>
    part(links.find(({ Type }) => Type?.endsWith(`/${type}`))?.Target ?? `${type}.xml`)?.();
  const book = await elementsOf(part("workbook.xml")?.(), /\/(sheet|workbookPr)$/);
  const styles = await elementsOf(linked("styles"), /^(numFmts\/numFmt|cellXfs\/xf)$/);
  const codes = new Map(
    styles.flatMap(({ numFmtId, formatCode }) => (formatCode === undefined ? [] : [[numFmtId, formatCode] as const])),
  );

  const sheets = book.flatMap((sheet) => {
    const id = Object.entries(sheet).find(([key]) => key.endsWith(":id"))?.[1];
    const open = part(links.find(({ Id, Type }) => Id === id && Type?.endsWith("/worksheet"))?.Target);
    return open ? [{ name: sheet.name ?? "", hidden: (sheet.state ?? "visible") !== "visible", open }] : [];
  });
  if (sheets.length === 0) throw unreadable("It is damaged, or not in the XLSX format.");
  return {
    sheets,
    looks: styles
      .filter(({ formatCode }) => formatCode === undefined)
      .map(({ numFmtId }) => lookOf(Number(numFmtId), codes.get(numFmtId))),
    epoch: book.some(({ date1904 }) => date1904 === "1" || date1904 === "true") ? -24_107 : -25_569,
    stringAt: await sharedStrings(linked("sharedStrings")),
  };
}
